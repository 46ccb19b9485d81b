#include "app/wiring/example.h"

#include "resources/embedded.h"

namespace assay {

TargetRequest unpackExample(const Path& folder)
{
    constexpr std::string_view prefix = "example/";
    const Path root = absolutePath(folder);
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (!file.name.starts_with(prefix))
            continue;
        const Path path = root / file.name.substr(prefix.size());
        if (std::error_code unknown; !std::filesystem::exists(path, unknown))
            writeFile(path, file.bytes);
    }
    return {.name = "miniconf",
            .headers = {root / "miniconf.h"},
            .sources = {root / "miniconf.c"},
            .includeDirs = {root},
            .seedDirs = {root / "samples"}};
}

} // namespace assay
