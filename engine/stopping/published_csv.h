// A trial in the CSV form of the Benford rule's publication: one row a sample, under
// `Time,corpus_count,total_gen,edges_found,1,2,3,4,5,6,7,8,9,MAD`.
#pragma once

#include "model/campaign/snapshot.h"
#include "model/file/files.h"

#include <span>

namespace assay {

// Columns are found by name, and `saved_crashes` is read too if it is there. The MAD column is not
// read: the counts decide. Throws Error, naming the line.
std::vector<Snapshot> readPublishedCsv(const Path& file);

// Gives each snapshot the count of crashes that AFL++'s `plot_data` has for its time.
void addCrashesFromPlotData(std::vector<Snapshot>& snapshots, const Path& file);

// The snapshots that have a MAD. None if there is no such snapshot.
std::optional<std::string> publishedCsvOf(std::span<const Snapshot> snapshots);

} // namespace assay
