package io.warpgauge.internal.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.warpgauge.internal.store.CallStack;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A table's stacks in its header. "frames" has each frame's text once. "calls" is a tree, as pairs of a caller's place in it, or -1, and a frame.
 * "stacks" has the place in that tree of each stack's innermost frame.
 */
final class StacksJson {
    private StacksJson() {}

    static void write(List<CallStack> stacks, JsonGenerator json) throws IOException {
        Map<String, Integer> frames = new LinkedHashMap<>();
        Map<CallStack, Integer> places = new HashMap<>();
        json.writeArrayFieldStart("calls");
        for (CallStack stack : stacks) {
            Deque<CallStack> unwritten = new ArrayDeque<>();
            for (CallStack each = stack; each != null && !places.containsKey(each); each = each.caller()) {
                unwritten.push(each);
            }
            for (CallStack each : unwritten) {
                json.writeNumber(places.getOrDefault(each.caller(), -1));
                json.writeNumber(frames.computeIfAbsent(each.frame(), unused -> frames.size()));
                places.put(each, places.size());
            }
        }
        json.writeEndArray();
        json.writeFieldName("frames");
        json.writeArray(frames.keySet().toArray(String[]::new), 0, frames.size());
        json.writeFieldName("stacks");
        json.writeArray(stacks.stream().mapToInt(places::get).toArray(), 0, stacks.size());
    }

    static List<CallStack> read(Fields header) throws IOException {
        if (!header.has("stacks")) {
            return List.of();
        }
        List<String> frames =
                header.list("frames").valueStream().map(JsonNode::asText).toList();
        JsonNode calls = header.list("calls");
        List<CallStack> tree = new ArrayList<>();
        int[] depths = new int[calls.size()];
        for (int i = 0; i < calls.size(); i += 2) {
            boolean isRoot = calls.path(i).asInt() == -1;
            CallStack caller = isRoot ? null : at(tree, calls.path(i));
            depths[tree.size()] = isRoot ? 1 : 1 + depths[calls.path(i).asInt()];
            if (depths[tree.size()] > CallStack.MOST_FRAMES + 1) {
                throw Fields.damaged("a stack has more than " + CallStack.MOST_FRAMES + " frames");
            }
            tree.add(new CallStack(caller, at(frames, calls.path(i + 1))));
        }
        List<CallStack> stacks = new ArrayList<>();
        for (JsonNode place : header.list("stacks")) {
            stacks.add(at(tree, place));
        }
        return stacks;
    }

    private static <T> T at(List<T> list, JsonNode place) throws IOException {
        if (!place.isInt() || place.asInt() < 0 || place.asInt() >= list.size()) {
            throw Fields.damaged("a stack refers to a frame or a caller that the header lacks");
        }
        return list.get(place.asInt());
    }
}
