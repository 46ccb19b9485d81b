// A campaign as a YAML file, in FuzzMeter's form.
#pragma once

#include "model/campaign/spec.h"
#include "model/file/files.h"
#include "model/message/message.h"

#include <map>

namespace assay {

struct CampaignMistake {
    int line = 0; // from 1; 0 if it is of the whole
    Message what;

    bool operator==(const CampaignMistake&) const = default;
};

struct CampaignFile {
    CampaignSpec spec;                     // its paths are absolute
    Path file;                             // empty if the spec is from the dialog
    std::vector<CampaignMistake> mistakes; // all of them; with any, nothing is run
    std::vector<Message> remarks;          // keys that were understood and have no effect
    std::vector<int> fuzzerLines;          // where each of the spec's is; may be empty
    std::vector<int> targetLines;
    std::multimap<std::string, int> pathLines; // where each file or folder is named
};

class CampaignFileReader {
public:
    virtual ~CampaignFileReader() = default;

    // `file` is what paths are relative to, and need not exist. A mistake is not thrown.
    virtual CampaignFile parse(std::string_view yaml, const Path& file) const = 0;

    // Text that parses to the same spec.
    virtual std::string write(const CampaignSpec& spec) const = 0;
};

} // namespace assay
