// Fetches the pinned jars ahead of the tests, which never do, and prints them as a class path.
#include "backends/jvm/java_tools.h"

#include <iostream>

int main()
try {
    using namespace assay;
    findJdk();
    std::vector<Path> files;
    for (const FoundJar& jar : requireJars(allJars(), {}))
        files.push_back(jar.file);
    std::cout << joinedClassPath(files) << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 3;
}
