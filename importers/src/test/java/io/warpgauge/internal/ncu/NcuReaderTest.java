package io.warpgauge.internal.ncu;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpgauge.GpuProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NcuReaderTest {
    private static final String RAW = """
"ID","Process ID","Kernel Name","gpu__time_duration.sum","smsp__inst_executed.sum","dram__bytes.sum"
"","","","us","inst","Kbyte"
"0","1","k<a, b>(int)","2","%s","nan"
"1","1","k<a, b>(int)","%s","1","3"
""";
    private static final String CLEAN = RAW.formatted("1234", "1.50");

    @TempDir
    Path folder;

    private GpuProfile read(byte[] content) throws IOException {
        return GpuProfile.read(Files.write(folder.resolve("x.csv"), content));
    }

    private GpuProfile read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    private static void expectClean(GpuProfile profile) {
        assertThat(profile.kernel("k").counters().instructions().get()).isEqualTo(1235);
        assertThat(profile.kernelTime().get()).hasNanos(3500);
        assertThat(profile.counters().dramBytes().reason()).isEqualTo("the GPU gave no value for dram__bytes.sum");
    }

    @Test
    void aLaterRowSettlesWhatAMarkMeans() throws IOException {
        expectClean(read(RAW.formatted("1,234", "1.50")));
        expectClean(read(RAW.formatted("1.234", "1,50")));
        expectClean(read(RAW.formatted("1\u202f234", "1,50")));
        assertThat(read(RAW.formatted("1.234", "1.50"))
                        .counters()
                        .metric("smsp__inst_executed.sum")
                        .get())
                .isEqualTo(2.234);
    }

    @Test
    void aFileAsItIsReallySavedGivesTheSame() throws IOException {
        expectClean(read("\ufeff" + CLEAN.replace("\n", "\r\n")));
        expectClean(read(("\ufeff" + CLEAN).getBytes(UTF_16LE)));
        expectClean(read("==PROF== Connected\n" + "it said \"this\n".repeat(10_000) + "no newline" + CLEAN
                + "\n==PROF== Disconnected\n"));
        expectClean(read(CLEAN.replace("\",\"", ";").replace("\"", "")));
    }

    @Test
    void damageIsNamedAndAnErrorMakesItIncomplete() throws IOException {
        assertThatThrownBy(() -> read(CLEAN.substring(0, CLEAN.length() - 5)))
                .hasMessageContaining("line 4 has 5 cells");
        assertThatThrownBy(() -> read(CLEAN.substring(0, CLEAN.length() - 2)))
                .hasMessageContaining("damaged or cut off");
        assertThatThrownBy(() -> read(CLEAN + CLEAN)).hasMessageContaining("line 5 begins a second table");
        assertThatThrownBy(() -> read("==PROF== Connected\n==ERROR== ERR_NVGPUCTRPERM\n"))
                .hasMessageContaining("no table. It says: ==ERROR== ERR_NVGPUCTRPERM");
        assertThat(read("==ERROR== LaunchFailed\n" + CLEAN).isComplete()).isFalse();
    }

    @Test
    void otherColumnsAndRemarksChangeNothingAndAnUnknownUnitIsNoTime() throws IOException {
        expectClean(read(CLEAN.replace("\"Process ID\"", "\"Process ID\",\"Push/Pop_Range\"")
                        .replaceAll("(?m)^(\"\\d?\",\"\\d?\")", "$1,\"\"")
                + "The system has no links.\n"));
        assertThat(read(CLEAN.replace("\"us\"", "\"US\"")).kernelTime().isPresent())
                .isFalse();
    }
}
