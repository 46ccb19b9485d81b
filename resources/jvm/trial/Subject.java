package assay.trial;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.driver.FuzzedDataProviderImpl;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Optional;

/** A harness, called as Jazzer would call it. */
final class Subject {
    private final MethodHandle entry;
    private final boolean takesBytes;

    Subject(String className) throws Throwable {
        Class<?> harness = Class.forName(className);
        Optional<MethodHandle> withBytes = find(harness, "fuzzerTestOneInput", byte[].class);
        takesBytes = withBytes.isPresent();
        entry = takesBytes
                    ? withBytes.get()
                    : find(harness, "fuzzerTestOneInput", FuzzedDataProvider.class).orElseThrow();

        Optional<MethodHandle> withArguments = find(harness, "fuzzerInitialize", String[].class);
        Optional<MethodHandle> withNone = find(harness, "fuzzerInitialize");
        if (withArguments.isPresent())
            withArguments.get().invoke(new String[0]);
        else if (withNone.isPresent())
            withNone.get().invoke();
    }

    /** Whatever escaped. */
    Optional<Throwable> run(byte[] input) {
        try {
            if (takesBytes)
                entry.invoke(input.clone());
            else
                runWithProvider(input);
            return Optional.empty();
        } catch (Throwable escaped) {
            return Optional.of(escaped);
        }
    }

    /** In Jazzer's words, which the engine reads. */
    static String reportOf(Throwable escaped) {
        StringWriter report = new StringWriter().append("== Java Exception: ");
        escaped.printStackTrace(new PrintWriter(report));
        return report.toString();
    }

    private void runWithProvider(byte[] input) throws Throwable {
        try (FuzzedDataProviderImpl provider = FuzzedDataProviderImpl.withJavaData(input)) {
            entry.invoke(provider);
        }
    }

    private static Optional<MethodHandle> find(Class<?> harness, String name, Class<?>... types)
        throws IllegalAccessException {
        try {
            Method method = harness.getMethod(name, types);
            method.setAccessible(true);
            return Optional.of(MethodHandles.lookup().unreflect(method));
        } catch (NoSuchMethodException absent) {
            return Optional.empty();
        }
    }
}
