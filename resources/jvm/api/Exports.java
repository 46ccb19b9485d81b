package assay.api;

import assay.bytecode.Archive;
import assay.bytecode.ClassPath;
import assay.bytecode.JavaClass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.ModuleExportNode;
import org.objectweb.asm.tree.ModuleNode;

/** Which public classes are not meant for the library's users. */
final class Exports {
    private static final String DESCRIPTOR = "module-info.class";

    private final Map<Archive, Set<String>> exported = new HashMap<>(); // of those that are modules

    Exports(List<Archive> archives) {
        for (Archive archive : archives) {
            byte[] bytes = archive.read(DESCRIPTOR);
            ModuleNode module = bytes == null
                    ? null
                    : ClassPath.parse(bytes, archive.path(), DESCRIPTOR).module;
            if (module == null || module.exports == null)
                continue;
            Set<String> folders = new HashSet<>();
            for (ModuleExportNode export : module.exports) {
                if (export.modules == null || export.modules.isEmpty())
                    folders.add(export.packaze + "/");
            }
            exported.put(archive, folders);
        }
    }

    /** How it is known to be internal; null if it is not. */
    Basis internalBy(JavaClass each) {
        Set<String> folders = exported.get(each.archive);
        if (folders != null && !folders.contains(each.folder()))
            return Basis.DECLARED;
        String path = "/" + each.folder();
        return each.home == JavaClass.Home.LIBRARY
                        && (path.contains("/internal/") || path.contains("/shaded/"))
                ? Basis.GUESSED
                : null;
    }
}
