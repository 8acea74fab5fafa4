package io.warpgauge.structure;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static io.warpgauge.structure.ShippedCode.CLASSES;
import static io.warpgauge.structure.ShippedCode.inModule;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaType;
import io.warpgauge.internal.Internal;
import io.warpgauge.internal.agent.Capture;
import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The layers and the bounds of the API, on everything that is shipped. */
class ArchitectureTest {
    @Test
    void everyShippedModuleIsSeen() {
        assertThat(CLASSES.stream().map(ShippedCode::moduleOf).collect(Collectors.toSet()))
                .isEqualTo(ShippedCode.modules())
                .contains("core", "native", "cli");
    }

    @Test
    void everyClassOfCoreHasAFloor() {
        assertThat(CLASSES.that(inModule("core")))
                .filteredOn(type -> Floor.of(type).isEmpty())
                .isEmpty();
    }

    @Test
    void floorsLookOnlyDown() {
        assertThat(CLASSES.that(inModule("core")).stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> inModule("core").test(use.getTargetClass()))
                        .filter(use -> floor(use.getTargetClass()).compareTo(floor(use.getOriginClass())) > 0)
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    private static Floor floor(JavaClass type) {
        return Floor.of(type.getBaseComponentType()).orElseThrow(() -> new AssertionError(type + " has no floor"));
    }

    @Test
    void internalPackagesHaveNoCycles() {
        slices().matching("io.warpgauge.internal.(**)")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void noPublicSignatureNamesAnInternalTypeUnlessItIsMarked() {
        assertThat(api().filter(type -> Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
                        .map(JavaType::getAllInvolvedRawTypes)
                        .anyMatch(named -> named.stream().anyMatch(ShippedCode::isInternal))))
                .isEmpty();
        assertThat(api().flatMap(type -> type.getMembers().stream())
                        .filter(ShippedCode::isPublicOrProtected)
                        .filter(member -> !member.isAnnotatedWith(Internal.class))
                        .filter(member ->
                                member.getAllInvolvedRawTypes().stream().anyMatch(ShippedCode::isInternal))
                        .map(JavaMember::getFullName))
                .isEmpty();
    }

    @Test
    void noMarkedMethodOverloadsOneOfTheApi() {
        assertThat(api().flatMap(type -> type.getMethods().stream())
                        .filter(marked -> marked.isAnnotatedWith(Internal.class))
                        .filter(marked -> marked.getOwner().getMethods().stream()
                                .filter(ShippedCode::isPublicOrProtected)
                                .anyMatch(other -> other.getName().equals(marked.getName())
                                        && !other.isAnnotatedWith(Internal.class)))
                        .map(JavaMethod::getFullName))
                .isEmpty();
    }

    private static Stream<JavaClass> api() {
        return CLASSES.stream()
                .filter(type -> !ShippedCode.isInternal(type)
                        && ShippedCode.isVisible(type)
                        && !type.isAnnotatedWith(Internal.class));
    }

    @Test
    void onlyNativeKnowsCuda() {
        noClasses()
                .that(not(inModule("native")))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.warpgauge.internal.cuda..")
                .check(CLASSES);
    }

    @Test
    void noClassOfCoreIsReachedByItsName() {
        noClasses()
                .that(inModule("core"))
                .should()
                .callMethod(Class.class, "forName", String.class)
                .orShould()
                .callMethod(Class.class, "forName", String.class, boolean.class, ClassLoader.class)
                .check(CLASSES);
    }

    /** A capture is the adapter for a command that runs in another process. */
    @Test
    void onlyAFrameworksAdapterReadsSettingsAfresh() {
        noClasses()
                .that(not(inModule("junit-extension")
                        .or(inModule("jmh-integration"))
                        .or(inModule("spark"))))
                .and()
                .resideOutsideOfPackages(Settings.class.getPackageName(), "io.warpgauge.internal.platform")
                .and()
                .doNotBelongToAnyOf(Capture.class)
                .should()
                .callMethod(Settings.class, "load", Map.class)
                .check(CLASSES);
    }

    @Test
    void onePlaceDecidesWhatRequiredMeans() {
        noClasses()
                .that()
                .resideOutsideOfPackage(Settings.class.getPackageName())
                .should()
                .accessField(Setting.class, "REQUIRED")
                .check(CLASSES);
    }

    @Test
    void theOtherAdaptersNeedNoJupiter() {
        noClasses()
                .that(inModule("junit4").or(inModule("testng")).or(inModule("harness")))
                .should()
                .dependOnClassesThat(inModule("junit-extension"))
                .check(CLASSES);
    }

    /** Only the annotations and what they name do. */
    @Test
    void theHarnessKnowsNoFramework() {
        noClasses()
                .that(inModule("harness"))
                .and()
                .resideOutsideOfPackages("io.warpgauge.junit", "io.warpgauge.internal.platform")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.junit..", "org.testng..", "org.scalatest..", "org.openjdk.jmh..")
                .check(CLASSES);
    }
}
