// The example library that is compiled into the programs, for a first run and the self-test.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"

namespace assay {

// Writes its header, source and samples into `folder`. A file that is already there is kept, since
// the user may have edited it.
TargetRequest unpackExample(const Path& folder);

} // namespace assay
