// assay-parse: answers one request on standard input with libclang's reading of it.
#include "backends/clang/clang_harness_reader.h"
#include "backends/clang/clang_site_reader.h"
#include "backends/clang/clang_usage_reader.h"
#include "backends/clang/parser_protocol.h"
#include "backends/clang/unseen_code_reading.h"
#include "backends/libclang/harness/harness_files.h"
#include "backends/libclang/readings.h"
#include "backends/libclang/sites/site_file.h"
#include "backends/libclang/unseen_code.h"
#include "backends/libclang/usage/usage_file.h"

#include <iostream>
#include <iterator>

namespace {

int printSites(const std::string& file, const std::vector<std::string>& flags)
{
    try {
        std::cout << assay::encodeSites(assay::readSiteFile(file, flags));
        return 0;
    } catch (const assay::Error& error) {
        std::cerr << error.transcript().output;
        return assay::sitesUnreadableCode;
    }
}

} // namespace

int main(int argc, char** argv)
{
    using namespace assay;
    const std::vector<std::string> given(argv, argv + argc);
    if (argc > 2 && given[1] == usageRequestWord) {
        std::cout << encodeUsage(readUsageFile(given[2], {given.begin() + 3, given.end()}));
        return 0;
    }
    if (argc > 2 && given[1] == harnessRequestWord) {
        libclang::HarnessFiles files(given[2]);
        serveHarnesses(std::cin, std::cout,
                       [&](const HarnessSource& source) { return files.read(source); });
        return 0;
    }
    if (argc > 2 && given[1] == sitesRequestWord)
        return printSites(given[2], {given.begin() + 3, given.end()});
    if (argc > 2 && given[1] == unseenRequestWord) {
        std::cout << encodeUnseenCode(
            libclang::findUnseenCode(given[2], {given.begin() + 3, given.end()}));
        return 0;
    }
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
