// How long `./dev build` takes after one source has changed. Only the file's time is touched, so
// the compiler cache is switched off to make the compile a real one.
#include "tests/benchmarks/support/figures.h"
#include "tests/support/checkout.h"
#include "tests/support/spawned.h"

#include <iostream>

int main()
{
    using namespace assay;
    bool built = true;
    for (const char* source : {"engine/rank/ranking.cpp", "ui/window/main_window.cpp"}) {
        const auto rebuild = [&] {
            last_write_time(test::checkout() / source, std::chrono::file_clock::now());
            test::Spawned dev({"env", "CCACHE_DISABLE=1", test::checkout() / "dev", "build"});
            built = dev.wait().exitCode == 0 && built;
        };
        const std::vector<double> milliseconds = bench::timeRuns(3, rebuild);
        if (!built) {
            std::cerr << "./dev build failed\n";
            return 1;
        }
        bench::printFigure(std::string("rebuild after ") + source, milliseconds, {10000, "ms"});
    }
}
