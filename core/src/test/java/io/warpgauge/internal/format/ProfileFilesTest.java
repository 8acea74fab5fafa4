package io.warpgauge.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpgauge.GpuProfile;
import io.warpgauge.event.GpuEvent;
import io.warpgauge.event.KernelEvent;
import io.warpgauge.internal.store.CallKind;
import io.warpgauge.internal.store.CallStack;
import io.warpgauge.internal.store.Capability;
import io.warpgauge.internal.store.Column;
import io.warpgauge.internal.store.DeviceFact;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import io.warpgauge.testing.Inputs;
import io.warpgauge.testing.Profiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileFilesTest {
    @TempDir
    Path folder;

    /** How many columns each kind of table had in version 1. */
    private static final Map<RowKind, Integer> VERSION_1 = Map.of(
            RowKind.KERNEL,
            10,
            RowKind.COPY,
            12,
            RowKind.MEMSET,
            8,
            RowKind.ALLOCATION,
            7,
            RowKind.FREE,
            7,
            RowKind.API_CALL,
            5,
            RowKind.SYNCHRONIZATION,
            7,
            RowKind.RANGE,
            4,
            RowKind.FIRST_USE,
            3,
            RowKind.SAMPLE,
            8);

    /** Has a value in every column of every table. */
    static GpuProfile everything() {
        return everything(RowKind::columns);
    }

    /** Calls had no kind, copies no method and kernels no global size. */
    private static List<Column> columnsOfVersion3(RowKind kind) {
        return kind.columns().stream()
                .filter(column -> column.compareTo(Column.LAST_CALL) <= 0
                        && column != Column.STACK
                        && !Set.of(RowKind.REPEATING, RowKind.OPERATOR, RowKind.LAUNCHED)
                                .contains(kind))
                .toList();
    }

    /** Repeats had no times. */
    private static GpuProfile everythingInVersion2() {
        return everything(kind -> columnsOfVersion3(kind)
                .subList(kind == RowKind.REPEAT ? 2 : 0, columnsOfVersion3(kind).size()));
    }

    private static GpuProfile everything(Function<RowKind, List<Column>> columns) {
        Profiles profile = Profiles.example()
                .kernel(
                        "void \"quoted\"<\u00e9>()",
                        5,
                        6,
                        Profiles.SHAPE
                                .withGrid(2, 3, 4)
                                .withSharedBytes(8, 65_536)
                                .withSharedMemoryOptIn(true)
                                .withCarveoutPercent(50))
                .unfinishedKernel("cut")
                .losing(3, "CUPTI dropped them")
                .lacking(Capability.TELEMETRY, "no NVML")
                .withClock(9, "the clock jumped")
                .required();
        for (RowKind kind : RowKind.values()) {
            if (columns.apply(kind).isEmpty()) {
                continue;
            }
            profile.add(kind, row -> {
                columns.apply(kind)
                        .forEach(column -> row.set(
                                column,
                                column.labels().isEmpty() ? 1 : column.labels().size() - 1));
                row.setReal(Column.VALUE, 0.1)
                        .set(Column.CALL, CallKind.OTHER)
                        .name("all columns")
                        .stack(
                                columns.apply(kind).contains(Column.STACK)
                                        ? new CallStack(new CallStack(null, "outer"), "inner")
                                        : null)
                        .shape(Profiles.SHAPE)
                        .set(Column.CORRELATION, 4_000_000_000L);
            });
        }
        return profile.build();
    }

    @Test
    void aProfileRoundTrips() throws IOException {
        Path first = folder.resolve("new/first.json");
        Path second = folder.resolve("second.json");
        everything().write(first);
        GpuProfile read = GpuProfile.read(first);
        read.write(second);

        assertSame(read, everything());
        assertThat(second).hasSameBinaryContentAs(first);
    }

    @Test
    void version1StillOpensWhole() throws IOException {
        GpuProfile read = GpuProfile.read(fixture().resolveSibling("profile-v1.json"));

        assertSame(
                read,
                everything(kind -> kind.columns().subList(0, VERSION_1.getOrDefault(kind, 0))),
                "devices",
                "missing");
        assertThat(read.data().missing())
                .containsOnlyKeys(Capability.TELEMETRY, Capability.JVM_PAUSES)
                .containsValue("no NVML");
        assertThat(read.data().devices().get(1).facts())
                .hasSize(4)
                .isEqualTo(read.data().devices().get(0).facts())
                .containsEntry(DeviceFact.MEMORY_BUS_BITS, 40L);
        assertThat(read.devices().get(0).uuid().get()).isEqualTo("GPU-made-up-0");
        assertThat(read.kernel("saxpy").medianTime().get()).hasMillis(2);
    }

    @Test
    void version2StillOpensWhole() throws IOException {
        assertSame(GpuProfile.read(fixture().resolveSibling("profile-v2.json")), everythingInVersion2());
    }

    @Test
    void version3StillOpensWholeAndItsCallsGetTheirKinds() throws IOException {
        Path third = fixture().resolveSibling("profile-v3.json");
        assertSame(GpuProfile.read(third), everything(ProfileFilesTest::columnsOfVersion3));

        Table calls = GpuProfile.read(Files.writeString(
                        folder.resolve("calls.json"), Files.readString(third).replace("all columns", "cudaMemcpy")))
                .data()
                .table(RowKind.API_CALL);
        assertThat(CallKind.of(calls, calls.size() - 1)).isEqualTo(CallKind.BLOCKING_COPY);
    }

    @Test
    void version4StillOpensWhole() throws IOException {
        assertSame(GpuProfile.read(fixture()), everything());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkAndGzipMakeNoDifference(String charset) throws IOException {
        Path file = folder.resolve("any.name");
        try (OutputStream output = new GZIPOutputStream(Files.newOutputStream(file))) {
            output.write(
                    ("\uFEFF" + Files.readString(fixture()).replace("\n", "\r\n")).getBytes(Charset.forName(charset)));
        }
        assertSame(GpuProfile.read(file), everything());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"version\":4|\"version\":5|it has format version 5, and this release reads up to 4. Upgrade Warpgauge",
                "\"losses\"|\"loses\"|the profile is damaged: \"losses\" is missing",
                "\"kernels\"|\"colonels\"|the profile is damaged: \"colonels\" is not a known kind of table",
                "[0,1000000,|[2000000,1000000,|the profile is damaged: row 1 of kernels ends before it starts",
                "[[0,10000000]]|[[0,10]]|the profile is damaged: device work lies outside its window",
                "warpgauge-profile|other|it is not a Warpgauge profile. To read other tools' traces, add io.warpgauge:warpgauge-importers"
            })
    void aBadFileGetsOneLineWithTheCause(String from, String to, String cause) throws IOException {
        Path file = Files.writeString(
                folder.resolve("bad.json"), Files.readString(fixture()).replace(from, to));

        assertThatThrownBy(() -> GpuProfile.read(file))
                .isInstanceOf(IOException.class)
                .hasMessage("Can't read " + file + ": " + cause);
    }

    @Test
    void theOrderOfFieldsMakesNoDifference() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        JsonNode profile = mapper.readTree(fixture().toFile());
        profile.get("tables")
                .forEach(table -> ((ObjectNode) table).set("header", ((ObjectNode) table).remove("header")));
        ((ObjectNode) profile).set("about", ((ObjectNode) profile).remove("about"));

        assertSame(
                GpuProfile.read(Files.writeString(folder.resolve("reordered.json"), profile.toPrettyString())),
                everything());
    }

    @Test
    void aFileCutAnywhereIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(fixture());
        for (int length = 0; length < whole.length - 1; length += 7) {
            Path file = Files.write(folder.resolve("cut.json"), Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> GpuProfile.read(file))
                    .isInstanceOf(IOException.class)
                    .message()
                    .hasLineCount(1);
        }
    }

    @Test
    void inAFolderAStrayFileIsPassedOverButJsonThatStartsBadlyIsNot() throws IOException {
        Files.copy(fixture(), folder.resolve("rank0.json"));
        Files.writeString(folder.resolve("notes.txt"), "two ranks");
        assertThat(ProfileFiles.readAll(folder)).hasSize(1);

        Files.writeString(folder.resolve("rank1.json"), "<<<<<<< HEAD\n" + Files.readString(fixture()));

        assertThatThrownBy(() -> ProfileFiles.readAll(folder))
                .hasMessageContainingAll("rank1.json", "the markers of a merge conflict");
    }

    @Test
    void aFailedWriteLeavesNothingBehind() throws IOException {
        Path occupied =
                Files.createDirectories(folder.resolve("profile.json/child")).getParent();

        assertThatThrownBy(() -> everything().write(occupied)).hasMessageStartingWith("Can't write " + occupied);
        assertThat(folder.toFile().list()).containsExactly("profile.json");
    }

    private static Path fixture() {
        return Inputs.checkout().resolve("core/src/test/resources/profile-v4.json");
    }

    private static void assertSame(GpuProfile actual, GpuProfile expected, String... ignored) {
        for (RowKind kind : RowKind.values()) {
            Table theirs = actual.data().table(kind);
            Table ours = expected.data().table(kind);
            assertThat(theirs.rows().mapToObj(theirs::describe))
                    .isEqualTo(ours.rows().mapToObj(ours::describe).toList());
        }
        assertThat(actual.events(GpuEvent.class).toString())
                .isEqualTo(expected.events(GpuEvent.class).toString());
        assertThat(actual.events(KernelEvent.class).stream()
                        .map(KernelEvent::shape)
                        .toList())
                .isEqualTo(expected.events(KernelEvent.class).stream()
                        .map(KernelEvent::shape)
                        .toList());
        assertThat(actual.data())
                .usingRecursiveComparison()
                .ignoringFields(
                        Stream.concat(Stream.of("tables"), Stream.of(ignored)).toArray(String[]::new))
                .isEqualTo(expected.data());
    }
}
