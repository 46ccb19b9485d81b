package assay.runner;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.driver.FuzzedDataProviderImpl;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** A harness's fuzzerTestOneInput, in either of Jazzer's two forms. */
public final class Entry {
    private static final String NAME = "fuzzerTestOneInput";

    private final MethodHandle method;
    private final boolean takesBytes;

    /** Loads the class and runs its fuzzerInitialize. Throws whatever that does. */
    public Entry(String className, ClassLoader loader) throws Throwable {
        Class<?> harness = Class.forName(className, true, loader);
        MethodHandle ofBytes = find(harness, NAME, byte[].class);
        takesBytes = ofBytes != null;
        method = takesBytes ? ofBytes : find(harness, NAME, FuzzedDataProvider.class);
        if (method == null)
            throw new NoSuchMethodException(className + "." + NAME);
        if (!takesBytes) // or a provider that cannot be loaded would seem to be a fault
            FuzzedDataProviderImpl.withJavaData(new byte[0]).close();

        MethodHandle withArguments = find(harness, "fuzzerInitialize", String[].class);
        MethodHandle plain = find(harness, "fuzzerInitialize");
        if (withArguments != null)
            withArguments.invoke(new String[0]);
        else if (plain != null)
            plain.invoke();
    }

    /** What escaped, or what a detector reported even if that was caught. Null if neither. */
    public Throwable run(byte[] data) {
        Throwable escaped = null;
        try {
            call(data);
        } catch (Throwable thrown) {
            escaped = thrown;
        }
        Throwable detected = Detectors.takeFinding();
        return detected != null ? detected : escaped;
    }

    private void call(byte[] data) throws Throwable {
        if (takesBytes) {
            method.invoke(data.clone()); // the input is still needed if the harness changes it
            return;
        }
        try (FuzzedDataProviderImpl provider = FuzzedDataProviderImpl.withJavaData(data)) {
            method.invoke(provider);
        }
    }

    private static MethodHandle find(Class<?> harness, String name, Class<?>... parameters)
            throws IllegalAccessException {
        try {
            Method found = harness.getMethod(name, parameters);
            if (!Modifier.isStatic(found.getModifiers()))
                return null;
            found.setAccessible(true); // the class itself need not be public
            return MethodHandles.lookup().unreflect(found);
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }
}
