// Gate results, faults and certificates, laid out for a person.
#pragma once

#include "model/certificate/certificate.h"
#include "model/file/files.h"
#include "model/text/page.h"

#include <span>

namespace assay::cli {

// How many items of a list are shown, unless the user asks for all.
std::size_t listLimit(bool verbose);

template <class Item>
std::span<const Item> firstOf(const std::vector<Item>& list, std::size_t limit)
{
    return std::span(list).first(std::min(list.size(), limit));
}

Span outcomeSpan(Outcome outcome);

// One row a gate, then each violation with its place and its fix.
void addGates(Page& page, const GateResults& gates, bool verbose);

// Nothing if there is no fault. `project` is the folder that their inputs are relative to.
void addFaults(Page& page, const Message& heading, const std::vector<Fault>& faults,
               const Path& project, bool verbose);

void addCertificate(Page& page, const Certificate& certificate, const Path& project, bool verbose);

} // namespace assay::cli
