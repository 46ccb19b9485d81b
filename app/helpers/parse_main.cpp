// assay-parse: answers one request on standard input with libclang's reading of it.
#include "backends/clang/parser_protocol.h"
#include "backends/libclang/readings.h"

#include <iostream>
#include <iterator>

int main(int argc, char** /*argv*/)
{
    using namespace assay;
    if (argc > 1) {
        std::cout << frontEndVersion() << '\n';
        return 0;
    }
    try {
        const std::string bytes(std::istreambuf_iterator<char>(std::cin), {});
        const ParseRequest request = decodeParseRequest(bytes);
        std::cout << (request.headers.empty()
                          ? encode(readSource(request.source, request.flags))
                          : encode(readHeaders(request.headers, request.flags, request.instances)));
        return 0;
    } catch (const std::exception& problem) {
        std::cerr << "assay-parse: " << problem.what() << '\n';
        return 1;
    }
}
