package io.warpgauge.internal.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.internal.stacks.CallTree;
import io.warpgauge.internal.stacks.Frame;
import io.warpgauge.internal.stacks.Growth;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.text.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A call tree for the page. Boxes are in depth-first order, as "depths" and as places in "names" and "kinds". Each measure has a value for each
 * tip, in the same order.
 */
final class FlameJson {
    private final Map<List<Object>, Integer> places = new HashMap<>();
    private final ObjectNode json = JsonNodeFactory.instance.objectNode();
    private final ArrayNode names = json.putArray("names");
    private final ArrayNode kinds = json.putArray("kinds");
    private final IntStream.Builder depths = IntStream.builder();
    private final IntStream.Builder boxes = IntStream.builder();
    private final List<Frame> tips = new ArrayList<>();

    private FlameJson(Frame root) {
        add(root, 0);
        json.putPOJO("depths", depths.build().toArray())
                .putPOJO("boxes", boxes.build().toArray());
    }

    /** Returns nothing where no work has a stack, a range or an operator. */
    static Optional<ObjectNode> of(ProfileData data) {
        if (Stream.of(RowKind.CALL_SITE, RowKind.RANGE, RowKind.OPERATOR)
                .allMatch(kind -> data.table(kind).size() == 0)) {
            return Optional.empty();
        }
        return Optional.of(CallTree.of(data)).filter(CallTree::namesCallers).map(root -> {
            FlameJson flame = new FlameJson(root);
            ObjectNode measures = flame.json.putObject("measures");
            Arrays.stream(CallTree.Measure.values())
                    .filter(measure -> root.total(measure.place()) > 0)
                    .forEach(measure -> measures.putPOJO(measure.name(), flame.values(measure.place())));
            return flame.json;
        });
    }

    /** Takes the root of {@link CallTree#ofBoth}. */
    static ObjectNode ofDifference(Frame root) {
        FlameJson flame = new FlameJson(root);
        flame.json.putObject("measures").putPOJO(CallTree.Measure.GPU_TIME.name(), flame.values(1));
        Growth.in(root).stream().map(Growth::toString).forEachOrdered(flame.json.putArray("growth")::add);
        return flame.json.putPOJO("before", flame.values(0));
    }

    private void add(Frame frame, int depth) {
        depths.add(depth);
        boxes.add(places.computeIfAbsent(List.of(frame.name, frame.kind), unused -> {
            names.add(TimelineJson.cut(frame.name));
            kinds.add(Units.words(frame.kind));
            return names.size() - 1;
        }));
        if (frame.isTip()) {
            tips.add(frame);
        }
        frame.callees().forEach(callee -> add(callee, depth + 1));
    }

    private long[] values(int measure) {
        return tips.stream().mapToLong(tip -> Math.round(tip.total(measure))).toArray();
    }
}
