#include "tests/support/written_library.h"

#include "app/wiring/wiring.h"

namespace assay::test {

WrittenLibrary::WrittenLibrary(std::string_view header, std::string_view source)
    : m_hasSource(!source.empty())
{
    writeFile(m_folder / "lib.h", "#pragma once\n#include <stddef.h>\n#include <stdint.h>\n" +
                                      std::string(header) + "\n");
    writeFile(m_folder / "lib.c", "#include \"lib.h\"\n#include <assert.h>\n#include <stdio.h>\n"
                                  "#include <stdlib.h>\n#include <string.h>\n" +
                                      std::string(source) + "\n");
}

ProposeRequest WrittenLibrary::request() const
{
    ProposeRequest request{.target = {.headers = {m_folder / "lib.h"}},
                           .options = {.project = m_folder / "project"}};
    if (m_hasSource)
        request.target.sources = {m_folder / "lib.c"};
    return request;
}

Library WrittenLibrary::read() const
{
    return readLibrary(request().target, 1, wireBackends(), {});
}

} // namespace assay::test
