package io.warpgauge.internal.kineto;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.GpuProfile;
import io.warpgauge.internal.figures.OperatorTime;
import io.warpgauge.internal.stacks.CallTree;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Warpgauge goes by when a call was made. This goes by the ids alone: work names its call by "correlation", and the call names its operator by
 * "External id". Where a call has no such id, or only a copy of its correlation, every operator is searched for the call's start.
 */
class OperatorsTest {
    private record Span(String name, int thread, long start, long end) {
        static Span of(JsonNode event) {
            return new Span(
                    event.path("name").asText(),
                    event.path("tid").asText().hashCode(),
                    nanos(event, "ts"),
                    nanos(event, "ts") + nanos(event, "dur"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a100_cuda_graphs",
                "a100_event_sync",
                "a100_simple_add",
                "h100_bert_small",
                "mi250_minitoy",
                "mi300x_hip_graph",
                "v100_epoch_nanos",
                "v100_oldest_schema",
                "v100_resnet50_2021"
            })
    void eachOperatorHasTheTimeThatTheIdsGiveIt(String name) throws IOException {
        Path file = Inputs.recording("kineto/" + name + ".json.gz");
        List<JsonNode> events;
        try (InputStream input = new GZIPInputStream(Files.newInputStream(file))) {
            events = new ObjectMapper()
                    .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .readTree(input)
                    .path("traceEvents")
                    .valueStream()
                    .toList();
        }
        Map<Long, Span> byId = new HashMap<>();
        Map<Long, JsonNode> calls = new HashMap<>();
        of(events, "cpu_op|Operator|user_annotation").forEach(event -> byId.put(externalId(event), Span.of(event)));
        Span[] operators =
                of(events, "cpu_op|Operator|user_annotation").map(Span::of).toArray(Span[]::new);
        of(events, "cuda_runtime|cuda_driver|Runtime")
                .forEach(event -> calls.put(event.at("/args/correlation").asLong(), event));
        boolean idsAreCopies = calls.entrySet().stream().allMatch(call -> call.getKey() == externalId(call.getValue()));
        Map<String, Long> self = new TreeMap<>();
        Map<String, Long> total = new TreeMap<>();
        of(events, "(?i)kernel|(gpu_)?mem(cpy|set)")
                .filter(work -> calls.containsKey(work.at("/args/correlation").asLong()))
                .forEach(work -> {
                    JsonNode call = calls.get(work.at("/args/correlation").asLong());
                    Span named = idsAreCopies ? null : byId.get(externalId(call));
                    Span inner = named != null ? named : Span.of(call);
                    List<Span> around = Arrays.stream(operators)
                            .filter(outer -> outer.thread == inner.thread
                                    && outer.start <= inner.start
                                    && outer.end >= inner.end)
                            .toList();
                    Optional.ofNullable(named)
                            .or(() -> around.stream()
                                    .reduce((one, later) ->
                                            later.end - later.start <= one.end - one.start ? later : one))
                            .ifPresent(operator -> self.merge(operator.name, nanos(work, "dur"), Long::sum));
                    around.stream()
                            .map(Span::name)
                            .distinct()
                            .forEach(outer -> total.merge(outer, nanos(work, "dur"), Long::sum));
                });

        GpuProfile profile = GpuProfile.read(file);
        List<OperatorTime> table = OperatorTime.of(profile.data());

        assertThat(self).isNotEmpty();
        assertThat(table.stream()
                        .filter(each -> each.selfNanos() > 0)
                        .collect(Collectors.toMap(OperatorTime::name, OperatorTime::selfNanos)))
                .isEqualTo(self);
        assertThat(table.stream().collect(Collectors.toMap(OperatorTime::name, OperatorTime::totalNanos)))
                .isEqualTo(total);
        table.stream()
                .limit(2)
                .forEach(each -> assertThat(
                                profile.range(each.name()).launchCount().get())
                        .isEqualTo(each.launches()));
        assertThat(CallTree.of(profile.data()).total(CallTree.Measure.LAUNCHES.place()))
                .isEqualTo((double) profile.launchCount().get());
    }

    private static Stream<JsonNode> of(List<JsonNode> events, String categories) {
        return events.stream()
                .filter(event -> event.path("ph").asText().equals("X")
                        && event.path("cat").asText().matches(categories));
    }

    private static long externalId(JsonNode event) {
        return event.at("/args/External id")
                .asLong(event.at("/args/external id").asLong(-1));
    }

    private static long nanos(JsonNode event, String field) {
        return event.path(field).decimalValue().movePointRight(3).longValue();
    }
}
