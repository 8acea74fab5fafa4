package io.warpgauge.structure;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The classes that users get, and the module of each. It goes by the sources, so tests and relocated libraries are left out. */
final class ShippedCode {
    private static final Map<String, String> MODULE_BY_PATH = sources();

    static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> MODULE_BY_PATH.containsKey(
                    pathOf(location.asURI().toString().replaceFirst(".*/(?=io/warpgauge/|gpu\\.class)", ""))))
            .importUrls(List.of(roots()));

    private ShippedCode() {}

    private static Map<String, String> sources() {
        Map<String, String> modules = new HashMap<>();
        for (Path file : ShippedSources.all()) {
            String[] parts = file.toString().split("/src/main/java/", 2);
            modules.put(pathOf(parts[1]), Path.of(parts[0]).getFileName().toString());
        }
        return modules;
    }

    private static URL[] roots() {
        List<URL> roots = new ArrayList<>();
        try {
            roots.addAll(Collections.list(ShippedCode.class.getClassLoader().getResources("io/warpgauge")));
            roots.add(ShippedCode.class.getResource("/gpu.class"));
            roots.add(Inputs.checkout().resolve("opencl/target/classes").toUri().toURL());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return roots.toArray(URL[]::new);
    }

    /** Returns the path of a file's outermost class, without its ending. */
    private static String pathOf(String file) {
        return file.replaceFirst("(\\$|%24|\\.(java|class)$).*", "");
    }

    /** Returns the folder of a class's module, or nothing if the class isn't Warpgauge's. */
    static String moduleOf(JavaClass type) {
        return MODULE_BY_PATH.getOrDefault(
                pathOf(type.getBaseComponentType().getName().replace('.', '/')), "");
    }

    static Set<String> modules() {
        return Set.copyOf(MODULE_BY_PATH.values());
    }

    static DescribedPredicate<JavaClass> inModule(String module) {
        return DescribedPredicate.describe(
                "are in " + module, type -> moduleOf(type).equals(module));
    }

    static boolean isInternal(JavaClass type) {
        return type.getBaseComponentType().getName().startsWith("io.warpgauge.internal.");
    }

    static boolean isVisible(JavaClass type) {
        return isPublicOrProtected(type)
                && type.getEnclosingClass().map(ShippedCode::isVisible).orElse(true);
    }

    static boolean isPublicOrProtected(HasModifiers element) {
        return element.getModifiers().contains(JavaModifier.PUBLIC)
                || element.getModifiers().contains(JavaModifier.PROTECTED);
    }
}
