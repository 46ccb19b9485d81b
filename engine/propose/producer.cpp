#include "engine/propose/producer.h"

#include "engine/lift/lift.h"
#include "engine/propose/header_graph/header_graph.h"
#include "engine/propose/jvm/class_graph.h"

namespace assay {

std::span<const Producer> allProducers()
{
    static constexpr std::array<Producer, 3> producers{
        produceFromHeaderGraph,
        produceFromClassGraph,
        produceLifted,
    };
    return producers;
}

} // namespace assay
