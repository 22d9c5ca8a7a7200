package gitagent.llm;

import static gitagent.llm.Wire.json;
import static gitagent.llm.Wire.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.ModelServer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ReasoningPiecesTest {
  private final Wire wire = new Wire();

  @AfterEach
  void stop() {
    wire.close();
  }

  /** Streams each piece in a chunk of its own, and gives the list that the next request holds. */
  private JsonNode returned(String field, String... pieces) {
    wire.stream(
        Stream.of(pieces).map(piece -> "{'" + field + "':[" + piece + "]}").toArray(String[]::new));
    return wire.sentBack().path(field);
  }

  @Test
  void aTextGoesBackAsOneBlockWithItsSignature() {
    assertThat(
            returned(
                "reasoning_details",
                "{'type':'reasoning.text','text':'ha','signature':'','format':'f','index':0}",
                "{'type':'reasoning.text','text':'ha','signature':null,'index':0}",
                "{'type':'reasoning.text','signature':'c2ln','format':'f','index':0}"))
        .containsExactly(
            json(
                "{'type':'reasoning.text','text':'haha','signature':'c2ln','format':'f','index':0}"));
  }

  @Test
  void aNewTypeOrIndexStartsABlockAndEncryptedOnesStayApart() {
    String sealed = "{'type':'reasoning.encrypted','data':'AA','index':0}";
    assertThat(
            returned(
                "reasoning_details",
                "{'type':'reasoning.summary','summary':'a','index':0}",
                "{'type':'reasoning.summary','summary':'b','index':0}",
                "{'type':'reasoning.summary','summary':'c','index':1}",
                "{'type':'reasoning.text','text':'d','index':1}",
                sealed,
                sealed,
                "'odd'"))
        .containsExactly(
            json("{'type':'reasoning.summary','summary':'ab','index':0}"),
            json("{'type':'reasoning.summary','summary':'c','index':1}"),
            json("{'type':'reasoning.text','text':'d','index':1}"),
            json(sealed),
            json(sealed),
            json("'odd'"));
  }

  @Test
  void aSignatureEndsItsBlockThoughTheNextHasNoIndex() {
    assertThat(
            returned(
                "thinking_blocks",
                "{'type':'thinking','thinking':'a'}",
                "{'type':'thinking','thinking':'','signature':'one'}",
                "{'type':'thinking','thinking':'b'}",
                "{'type':'thinking','thinking':'c','signature':'two'}"))
        .containsExactly(
            json("{'type':'thinking','thinking':'a','signature':'one'}"),
            json("{'type':'thinking','thinking':'bc','signature':'two'}"));
  }

  @Test
  void otherListsAreNotJoined() {
    assertThat(returned("annotations", "{'text':'a'}", "{'text':'b'}")).hasSize(2);
  }

  @Test
  void theBlocksOfAReplyThatWasNotStreamedAreAlreadyWhole() {
    wire.server.then(
        ModelServer.body(
            200,
            "application/json",
            text(
                "{'choices':[{'message':{'content':'x','reasoning_details':[{'text':'a'},{'text':'b'}]}}]}")));
    wire.ask();
    assertThat(wire.sentBack().path("reasoning_details")).hasSize(2);
  }
}
