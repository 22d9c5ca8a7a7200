package gitagent.cli.repl;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.cli.command.Session;
import gitagent.settings.Settings;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditingTest {
  private Sandbox box;

  @BeforeEach
  void fixture(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
  }

  @Test
  void tabOffersCommandsBranchesAndPaths() throws IOException {
    box.write("src/a\033b.py", "");

    assertThat(offers("/un")).contains("/undo");
    assertThat(offers("switch to "))
        .contains("main", "origin/main", "src/")
        .doesNotContain(".git/");
    assertThat(offers("discard src/a")).contains("src/app.py").doesNotContain("src/a\033b.py");
  }

  @Test
  void historyOutlivesTheRunIsPrivateAndHoldsNoSecret() throws IOException {
    Path file = PrivateHistory.file(box.environment()).orElseThrow();
    History first = history(file);

    first.add("切到 main\nthen pull");
    first.add("add the remote https://bob:" + "h7Gq2LmZ9x" + "@example.com/x.git");

    assertThat(history(file)).extracting(History.Entry::line).containsExactly("切到 main\nthen pull");
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aTornLineCostsNoOtherHistory() throws IOException {
    Path file = PrivateHistory.file(box.environment()).orElseThrow();
    Files.write(file, new byte[] {'1', ':', 'a', '\n', (byte) 0xe5, '\n', '2', ':', 'b'});

    assertThat(history(PrivateHistory.file(box.environment()).orElseThrow()))
        .extracting(History.Entry::line)
        .containsExactly("a", "b");
  }

  @Test
  void historyWrittenByTheFirstReleaseIsRead(@TempDir Path directory) throws IOException {
    Path file = PrivateHistory.file(Sandbox.released(directory).environment()).orElseThrow();

    assertThat(history(file)).extracting(History.Entry::line).contains("show the status");
  }

  private static History history(Path file) throws IOException {
    LineReader reader = reader();
    reader.setVariable(LineReader.HISTORY_FILE, file);
    History history = new PrivateHistory();
    history.attach(reader);
    return history;
  }

  private List<String> offers(String typed) throws IOException {
    List<Candidate> found = new ArrayList<>();
    new Completions(new OpenRepositories(new Session(box.environment(), Settings.Flags.NONE)))
        .complete(
            reader(),
            new DefaultParser().parse(typed, typed.length(), ParseContext.COMPLETE),
            found);
    return found.stream().map(Candidate::value).toList();
  }

  private static LineReader reader() throws IOException {
    return LineReaderBuilder.builder()
        .terminal(new DumbTerminal(InputStream.nullInputStream(), OutputStream.nullOutputStream()))
        .build();
  }
}
