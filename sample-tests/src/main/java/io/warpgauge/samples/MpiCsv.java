package io.warpgauge.samples;

import io.warpgauge.analysis.LateSenders;
import io.warpgauge.replay.Message;
import io.warpgauge.replay.Trace;
import io.warpgauge.replay.TraceBuilder;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Builds a trace from another tool's events: an OTF2 trace of an MPI program, as Pipit writes it to CSV. */
public final class MpiCsv {
    private MpiCsv() {}

    /** Prints the late sends in the file that the argument names. */
    public static void main(String[] arguments) throws IOException {
        LateSenders late = LateSenders.of(read(Path.of(arguments[0])));
        late.lateSends().forEach(System.out::println);
        System.out.println(late);
    }

    public static Trace read(Path file) throws IOException {
        TraceBuilder builder = Trace.builder();
        Map<TraceBuilder.Lane, Long> lastEntered = new HashMap<>();
        try (Reader text = Files.newBufferedReader(file)) {
            for (CSVRecord row : CSVFormat.DEFAULT.builder().setHeader().get().parse(text)) {
                TraceBuilder.Lane lane =
                        builder.thread(Integer.parseInt(row.get("Process")), Long.parseLong(row.get("Thread")));
                long nanos = Math.round(Double.parseDouble(row.get("Timestamp (ns)")));
                String name = row.get("Name");
                // A message is an instant inside its call, and the wait is counted from the calls' entries.
                if (row.get("Event Type").equals("Enter")) {
                    lane.enter(name, nanos);
                    lastEntered.put(lane, nanos);
                } else if (row.get("Event Type").equals("Leave")) {
                    lane.leave(name, nanos);
                } else if (name.equals("MpiSend")) {
                    lane.send(lastEntered.getOrDefault(lane, nanos), message(row, "receiver"));
                } else if (name.equals("MpiRecv")) {
                    lane.receive(lastEntered.getOrDefault(lane, nanos), nanos, message(row, "sender"));
                }
            }
        }
        return builder.build();
    }

    private static Message message(CSVRecord row, String peer) throws IOException {
        return Message.of(
                Integer.parseInt(attribute(row, peer)),
                Integer.parseInt(attribute(row, "msg_tag")),
                attribute(row, "communicator"),
                Long.parseLong(attribute(row, "msg_length")));
    }

    private static String attribute(CSVRecord row, String key) throws IOException {
        Matcher value = Pattern.compile("'" + key + "': '?([^,'}]+)").matcher(row.get("Attributes"));
        if (!value.find()) {
            throw new IOException("Row " + row.getRecordNumber() + " has no " + key);
        }
        return value.group(1);
    }
}
