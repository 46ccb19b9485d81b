package assay.runner;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.stream.Stream;

/**
 * Loads a harness and its library anew, with none of the static state of an earlier use. They are
 * on the JVM's own class path too, where Jazzer looks for subclasses of the types that it hooks.
 */
final class FreshLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    FreshLoader(URL[] classPath) {
        super(classPath, getSystemClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (Stream.of("com.code_intelligence.jazzer.", "assay.runner.").anyMatch(name::startsWith))
            return super.loadClass(name, resolve);
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null)
                return loaded;
            try {
                return getPlatformClassLoader().loadClass(name);
            } catch (ClassNotFoundException notTheJdks) {
                return findClass(name);
            }
        }
    }
}
