// assay-layout: reads a graph in the DOT language and prints where dot puts each node. It is a
// program of its own because Graphviz's licence and QScintilla's may not share a process.
#include "backends/cgraph/dot_engine.h"

#include <exception>
#include <iostream>
#include <sstream>

int main()
{
    std::ostringstream graph;
    graph << std::cin.rdbuf();
    try {
        std::cout << assay::centresByDot(graph.str()) << '\n';
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
