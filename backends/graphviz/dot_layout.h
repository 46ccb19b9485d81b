// Lays out a graph with Graphviz's dot, by running the layout helper.
#pragma once

#include "engine/draw/graph_layout.h"
#include "model/file/files.h"

#include <optional>

namespace assay {

class DotLayout : public GraphLayout {
public:
    // With no program named, it is the assay-layout beside the running one.
    explicit DotLayout(std::optional<Path> program = {}) : m_program(std::move(program)) {}

    std::vector<Point> place(const LayoutRequest& request,
                             const std::stop_token& stop) const override;

private:
    std::optional<Path> m_program;
};

} // namespace assay
