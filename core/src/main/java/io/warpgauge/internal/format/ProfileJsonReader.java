package io.warpgauge.internal.format;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpgauge.internal.spi.FileHead;
import io.warpgauge.internal.spi.ProfileReader;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.ClockFit;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.DeviceFacts;
import io.warpgauge.internal.store.Intervals;
import io.warpgauge.internal.store.Loss;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the format that docs/reference.md describes. */
final class ProfileJsonReader implements ProfileReader {

    @Override
    public String description() {
        return "a Warpgauge profile";
    }

    @Override
    public boolean recognises(FileHead head) {
        return head.statesFormat(ProfileJsonWriter.FORMAT);
    }

    @Override
    public ProfileData read(InputStream input, String name, @Nullable Path plainFile) throws IOException {
        ObjectMapper mapper = new ObjectMapper(Limits.jsonFactory())
                .disable(JsonParser.Feature.AUTO_CLOSE_SOURCE)
                .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
        try (JsonParser json = mapper.createParser(input)) {
            json.nextToken();
            ProfileData data = read(json);
            if (json.nextToken() != null) {
                throw Fields.damaged("more follows its end");
            }
            return data;
        }
    }

    /** Reads the object that the parser is at. */
    static ProfileData read(JsonParser json) throws IOException {
        if (!json.isExpectedStartObjectToken()) {
            throw Fields.damaged("it is not one JSON object");
        }
        long version = 0;
        JsonNode about = null;
        Map<RowKind, Table> tables = null;
        for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
            json.nextToken();
            switch (field) {
                case "version" -> {
                    version = Fields.wholeNumber(requireNonNull(json.readValueAsTree()), "\"version\"");
                    Limits.requireKnownVersion(version, ProfileJsonWriter.VERSION);
                }
                case "about" -> about = json.readValueAsTree();
                case "tables" -> tables = TableJsonReader.readAll(json);
                default -> json.skipChildren();
            }
        }
        if (version == 0 || about == null || tables == null) {
            throw Fields.damaged("it lacks \"version\", \"about\" or \"tables\"");
        }
        return profile(new Fields(about), tables, version);
    }

    private static ProfileData profile(Fields about, Map<RowKind, Table> tables, long version) throws IOException {
        Origin origin = new Origin(
                about.text("name"),
                about.text("source"),
                about.flag("required"),
                about.number("epochOffsetNanos"),
                about.texts("environment"));
        Map<Capability, String> missing = new EnumMap<>(Capability.class);
        for (Map.Entry<String, String> reason : about.texts("missing").entrySet()) {
            missing.put(
                    Fields.byKey(Capability.values(), Capability::key, reason.getKey(), "capability"),
                    reason.getValue());
        }
        if (version == 1) {
            missing.put(Capability.JVM_PAUSES, "the profile is from a release that didn't record JVM pauses");
        }
        List<Loss> losses = new ArrayList<>();
        for (JsonNode loss : about.list("losses")) {
            losses.add(new Loss(new Fields(loss).number("records"), new Fields(loss).text("cause")));
        }
        List<DeviceFacts> devices = new ArrayList<>();
        for (JsonNode device : about.list("devices")) {
            devices.add(device(new Fields(device)));
        }
        Intervals.Builder window = new Intervals.Builder();
        for (JsonNode part : about.list("window")) {
            window.add(
                    Fields.wholeNumber(part.path(0), "the window's start"),
                    Fields.wholeNumber(part.path(1), "the window's end"));
        }
        ProfileData data = new ProfileData(
                origin,
                devices,
                window.build(),
                tables,
                missing,
                losses,
                new ClockFit(about.number("clockMarginNanos"), about.text("clockProblem")));
        if (!Intervals.of(data.workTables()).minus(data.window()).isEmpty()) {
            throw Fields.damaged("device work lies outside its window");
        }
        return data;
    }

    private static DeviceFacts device(Fields device) throws IOException {
        Map<DeviceFact, Long> facts = new EnumMap<>(DeviceFact.class);
        for (DeviceFact fact : DeviceFact.values()) {
            if (device.has(fact.key())) {
                facts.put(fact, device.number(fact.key()));
            }
        }
        return new DeviceFacts(device.integer("id"), device.text("name"), device.text("uuid"), facts);
    }
}
