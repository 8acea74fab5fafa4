package io.warpgauge.internal.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.settings.ValueType;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What follows {@code =} in {@code -javaagent}.
 *
 * @param skip how long after the JVM's start the recording begins
 * @param duration how long it then lasts
 * @param range the one range to keep
 * @param joins whether the JVM makes its own profile as it exits, and doesn't leave that to whoever started it
 */
public record AgentOptions(
        Path output, Duration skip, Optional<Duration> duration, Optional<String> range, boolean joins) {
    private static final Pattern TIME = Pattern.compile("(\\d{1,13})(ms|s|m|h)");
    private static final int MOST_DAYS = 1000;
    private static final List<String> NAMES = List.of("output", "skip", "duration", "range", "join");

    static AgentOptions parse(String text) {
        Map<String, String> given = new HashMap<>();
        for (String option : text.isEmpty() ? new String[0] : text.split(",", -1)) {
            String[] sides = option.split("=", 2);
            if (sides.length < 2 || !NAMES.contains(sides[0])) {
                throw new IllegalArgumentException("The agent has no option \"" + option
                        + "\". It takes output=DIR, skip=TIME, duration=TIME and range=NAME, with commas between");
            }
            given.put(sides[0], URLDecoder.decode(sides[1].replace("+", "%2B"), UTF_8));
        }
        return new AgentOptions(
                ValueType.PATH
                        .parse("The agent's output", given.getOrDefault("output", "warpgauge-recording"))
                        .toAbsolutePath(),
                time("The agent's skip", given.getOrDefault("skip", "0s")),
                Optional.ofNullable(given.get("duration")).map(time -> time("The agent's duration", time)),
                Optional.ofNullable(given.get("range")),
                ValueType.FLAG.parse("The agent's join", given.getOrDefault("join", "true")));
    }

    /** Reads a time such as {@code 500ms}, {@code 30s}, {@code 5m} or {@code 2h}. */
    public static Duration time(String subject, String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            throw new IllegalArgumentException(
                    subject + " must be a time such as 500ms, 30s, 5m or 2h, but is \"" + text + "\"");
        }
        long number = Long.parseLong(time.group(1));
        Duration parsed = switch (time.group(2)) {
            case "ms" -> Duration.ofMillis(number);
            case "s" -> Duration.ofSeconds(number);
            case "m" -> Duration.ofMinutes(number);
            default -> Duration.ofHours(number);
        };
        if (parsed.toDays() > MOST_DAYS) {
            throw new IllegalArgumentException(subject + " must be at most " + MOST_DAYS + " days, but is " + text);
        }
        return parsed;
    }

    /** Makes each JVM that the process is or starts load the agent, and leave its parts to be joined. */
    public void applyTo(ProcessBuilder process, Path agentJar) {
        String jar = agentJar.toAbsolutePath().toString();
        if (jar.contains("=") || jar.contains("\"")) {
            throw new IllegalArgumentException(
                    "A JVM can't load an agent from " + jar + ", as the path has = or a quote in it");
        }
        String option = "\"-javaagent:" + jar + "=join=false,output="
                + URLEncoder.encode(output.toAbsolutePath().toString(), UTF_8).replace("+", "%20")
                + ",skip=" + text(skip)
                + duration.map(time -> ",duration=" + text(time)).orElse("") + "\"";
        process.environment()
                .merge("JAVA_TOOL_OPTIONS", option, (own, ours) -> own.contains(ours) ? own : own + " " + ours);
    }

    private static String text(Duration time) {
        return time.toMillis() + "ms";
    }
}
