package io.warpgauge.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** One run of the command, in this JVM. */
record Invoked(int status, String out, String err) {
    static Invoked with(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new),
                new PrintWriter(out),
                new PrintWriter(err));
        return new Invoked(status, out.toString(), err.toString());
    }

    String succeeded() {
        assertThat(status).as(out + err).isZero();
        return out;
    }

    JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out);
    }

    void wasRefused(String... words) {
        assertThat(status).as(out + err).isEqualTo(2);
        assertThat(err).hasLineCount(1).contains(words).doesNotContain("Exception");
    }
}
