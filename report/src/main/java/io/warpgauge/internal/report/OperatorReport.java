package io.warpgauge.internal.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.warpgauge.internal.figures.OperatorTime;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.text.Units;
import java.util.List;

/** The GPU time of each range and operator. */
public final class OperatorReport {
    private OperatorReport() {}

    public static List<String> lines(ProfileData data, int most) {
        List<OperatorTime> operators = OperatorTime.of(data);
        TextTable table = new TextTable("Operator or range", "Count", "Launches", "Self GPU time", "Total GPU time");
        operators.stream()
                .limit(most)
                .forEachOrdered(each -> table.add(
                        TextReport.cut(each.name(), 60),
                        Units.count(each.count()),
                        Units.count(each.launches()),
                        Units.nanos((double) each.selfNanos()),
                        Units.nanos((double) each.totalNanos())));
        return operators.isEmpty() ? List.of() : TextReport.withRest(table, operators.size() - most, "operator");
    }

    static ArrayNode json(ProfileData data) {
        ArrayNode json = JsonNodeFactory.instance.arrayNode();
        OperatorTime.of(data)
                .forEach(each -> json.addObject()
                        .put("name", each.name())
                        .put("count", each.count())
                        .put("launches", each.launches())
                        .put("selfNanos", each.selfNanos())
                        .put("totalNanos", each.totalNanos()));
        return json;
    }
}
