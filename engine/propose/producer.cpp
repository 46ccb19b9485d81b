#include "engine/propose/producer.h"

#include "engine/propose/header_graph/header_graph.h"

namespace assay {

std::span<const Producer> allProducers()
{
    static constexpr std::array<Producer, 1> producers{
        produceFromHeaderGraph,
    };
    return producers;
}

} // namespace assay
