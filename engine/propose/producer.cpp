#include "engine/propose/producer.h"

#include "engine/lift/lift.h"
#include "engine/propose/header_graph/header_graph.h"

namespace assay {

std::span<const Producer> allProducers()
{
    static constexpr std::array<Producer, 2> producers{
        produceFromHeaderGraph,
        produceLifted,
    };
    return producers;
}

} // namespace assay
