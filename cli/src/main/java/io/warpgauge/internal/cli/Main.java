package io.warpgauge.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpgauge.internal.io.Reading;
import io.warpgauge.internal.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** Exits with 0 if all is well, 1 for a failed check, and 2 for bad usage or input, which gets one line. */
@Command(
        name = "warpgauge",
        description = "GPU performance testing for the JVM.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main {
    static final int FAILED_CHECK = 1;
    private static final int BAD_INPUT = 2;

    private static final List<Class<?>> SUBCOMMANDS = List.of(
            RecordCommand.class,
            SummaryCommand.class,
            AnalyzeCommand.class,
            KernelsCommand.class,
            CompareCommand.class,
            AcceptCommand.class,
            ReportCommand.class,
            HistoryCommand.class,
            ExportCommand.class,
            DoctorCommand.class,
            DevicesCommand.class,
            MonitorCommand.class);

    private Main() {}

    public static void main(String[] arguments) {
        Reading.watchWith(new Progress());
        System.exit(run(arguments, new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8)));
    }

    static int run(String[] arguments, PrintWriter out, PrintWriter err) {
        CommandLine command = commandFor(arguments)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(
                        (error, unused) -> refuse(err, error.getMessage() + ". See warpgauge --help"))
                .setExecutionExceptionHandler((error, line, parsed) -> report(err, error));
        try {
            int status = command.execute(arguments);
            return out.checkError() ? refuse(err, "Can't write to standard output") : status;
        } catch (OutOfMemoryError e) {
            return refuse(err, "The input needs more memory than this JVM has. Raise it with java -Xmx");
        }
    }

    /** Describing every subcommand takes longer than reading a small trace, so one that is named is added alone. */
    private static CommandLine commandFor(String[] arguments) {
        List<Class<?>> named = SUBCOMMANDS.stream()
                .filter(type -> arguments.length > 0
                        && type.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        CommandLine command = new CommandLine(new Main());
        (named.isEmpty() ? SUBCOMMANDS : named).forEach(command::addSubcommand);
        // What follows the command that is to be recorded is that command's own.
        Optional.ofNullable(command.getSubcommands().get("record"))
                .ifPresent(record -> record.setStopAtPositional(true));
        return command;
    }

    private static int report(PrintWriter err, Exception error) {
        boolean noDevice = error instanceof Trackers.NoDeviceException;
        int status = refuse(
                err,
                noDevice || error instanceof IOException || error instanceof IllegalArgumentException
                        ? String.valueOf(error.getMessage())
                        : error.toString());
        return noDevice ? FAILED_CHECK : status;
    }

    private static int refuse(PrintWriter err, String message) {
        err.println("warpgauge: " + Printable.of(message));
        return BAD_INPUT;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "warpgauge "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
