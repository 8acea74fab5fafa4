package io.warpgauge.internal.cuda.locate;

import io.warpgauge.internal.settings.Setting;
import java.nio.file.Path;
import java.util.Optional;

/** A toolkit library that Warpgauge looks for. */
public enum NvidiaLibrary {
    CUPTI("libcupti", Setting.CUPTI, "cuda-cupti"),
    CUDART("libcudart", Setting.CUDART, "cuda-cudart");

    final String stem;

    @SuppressWarnings("ImmutableEnumChecker") // a setting never changes
    final Setting<Optional<Path>> setting;

    final String condaPackage;

    NvidiaLibrary(String stem, Setting<Optional<Path>> setting, String condaPackage) {
        this.stem = stem;
        this.setting = setting;
        this.condaPackage = condaPackage;
    }

    String fileName(int major) {
        return stem + ".so." + major;
    }
}
