package io.warpgauge.internal.sensors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.Measured;
import io.warpgauge.internal.text.JsonFigures;
import io.warpgauge.telemetry.GpuSample;
import io.warpgauge.telemetry.Sensor;
import io.warpgauge.telemetry.ThrottleReason;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Set;

/** A sample as one JSON object. The keys are released names, and an absent reading is null. */
public final class SampleJson {
    private SampleJson() {}

    public static ObjectNode of(GpuSample sample) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("time", sample.time().toString())
                .put("device", sample.deviceId());
        Sensors.ALL.forEach(sensor -> json.put(Sensors.key(sensor), JsonFigures.orNull(sample.get(sensor))));
        return putReasons(json, sample.throttleReasons());
    }

    public static ObjectNode putReasons(ObjectNode json, Measured<Set<ThrottleReason>> reasons) {
        if (reasons.isPresent()) {
            reasons.get().stream().map(ThrottleReason::name).forEach(json.putArray("throttleReasons")::add);
        } else {
            json.putNull("throttleReasons");
        }
        return json;
    }

    /** Reads a sample, and passes over keys that it doesn't know. The message of an exception gives the cause alone. */
    public static GpuSample read(JsonNode json) throws IOException {
        if (!json.path("time").isTextual() || !json.has("device")) {
            throw new IOException("it is not a sample, which has \"time\" and \"device\"");
        }
        try {
            GpuSample.Builder sample = GpuSample.builder(
                    Instant.parse(json.path("time").asText()), Math.toIntExact(number(json, "device")));
            for (Sensor sensor : Sensors.ALL) {
                if (json.hasNonNull(Sensors.key(sensor))) {
                    sample.set(sensor, number(json, Sensors.key(sensor)));
                }
            }
            return sample.build();
        } catch (DateTimeParseException | IllegalArgumentException | ArithmeticException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static long number(JsonNode json, String key) throws IOException {
        JsonNode value = json.path(key);
        if (!value.canConvertToExactIntegral() || !value.canConvertToLong()) {
            throw new IOException("\"" + key + "\" is not a whole number");
        }
        return value.longValue();
    }
}
