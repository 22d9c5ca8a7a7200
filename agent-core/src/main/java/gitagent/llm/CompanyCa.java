package gitagent.llm;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** Trusts the certificates of a bundle as well as Java's own. */
final class CompanyCa {
  private CompanyCa() {}

  static void trust(Path bundle, OkHttpClient.Builder client) {
    try (InputStream in = Files.newInputStream(bundle)) {
      List<Certificate> all =
          new ArrayList<>(CertificateFactory.getInstance("X.509").generateCertificates(in));
      if (all.isEmpty()) {
        throw new CertificateException("empty");
      }
      all.addAll(List.of(manager(null).getAcceptedIssuers()));
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate certificate : all) {
        store.setCertificateEntry("ca" + store.size(), certificate);
      }
      X509TrustManager manager = manager(store);
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, new TrustManager[] {manager}, null);
      client.sslSocketFactory(tls.getSocketFactory(), manager);
    } catch (IOException | GeneralSecurityException e) {
      throw new Failure(
          ErrorCode.INVALID_SETTINGS,
          "The CA bundle "
              + bundle
              + (e instanceof IOException ? " cannot be read." : " holds no readable certificate."),
          "Set GIT_AGENT_CA_BUNDLE or agent.caBundle to a PEM file, saved as plain ASCII.");
    }
  }

  private static X509TrustManager manager(@Nullable KeyStore store)
      throws GeneralSecurityException {
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return (X509TrustManager) factory.getTrustManagers()[0];
  }
}
