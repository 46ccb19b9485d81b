#include "tests/ui/support/example_patch.h"

#include "model/file/files.h"
#include "tests/support/example_library.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay::test {

std::string overfittingPatch()
{
    const std::string source = readText(exampleTarget().sources.front());
    const std::string above = source.substr(0, source.find("static char* unescaped("));
    constexpr int linesIntoFunction = 4;
    return fmt::format(R"(--- a/miniconf.c
+++ b/miniconf.c
@@ -{0},6 +{0},8 @@ static char* unescaped(struct span text)
     for (const char* at = text.start; at < text.end; at++, length++) {{
         if (*at == '"' || (*at == '\\' && ++at == text.end))
             return NULL;
+        if (*at == 'q')
+            length++;
     }}
{1}
     char* value = malloc(length + 1);
)",
                       std::ranges::count(above, '\n') + linesIntoFunction, ' ');
}

} // namespace assay::test
