// Checked reading of YAML. A value of the wrong kind is noted with its line and reading goes on, so
// that one pass finds every mistake.
#pragma once

#include "engine/campaign/campaign_file.h"

#include <functional>
#include <span>
#include <yaml-cpp/yaml.h>

namespace assay {

// What the values of one file share.
struct YamlReading {
    Path folder; // that its paths are relative to
    std::vector<CampaignMistake> mistakes;
    std::vector<Message> remarks;
    std::multimap<std::string, int> pathLines;
    int valuesLeft = 100'000; // aliases can make a small file enormous
};

class YamlValue;

struct YamlKey {
    std::string_view name;
    std::function<void(const YamlValue&)> read;
};

class YamlValue {
public:
    // Null, with a mistake, if it is not YAML.
    static YamlValue parse(std::string_view text, YamlReading& reading);

    const std::string& key() const { return m_key; } // an item has that of its list
    int line() const { return m_line; }
    std::optional<int> lineOfKey(std::string_view key) const;
    bool isMapping() const { return m_node.IsMap(); }
    const Path& folder() const { return m_reading->folder; }

    void fail(const Message& what) const;
    void remark(const Message& what) const { m_reading->remarks.push_back(what); }
    void passOver(const Message& why) const; // notes that this key has no effect

    std::string text() const;
    std::string path() const; // absolute
    double number(double lowest, double highest) const;
    int whole(int lowest, int highest) const;
    std::size_t wordAmong(std::span<const std::string_view> words) const; // its index

    // A lone value is a list of one, and a key with no value has an empty list or mapping.
    std::vector<YamlValue> items() const;
    std::vector<std::string> texts() const;
    std::vector<std::string> paths() const;
    std::vector<YamlValue> members() const;

    // In the order of `keys`. A member that is not among them is a mistake.
    void read(const std::vector<YamlKey>& keys) const;

private:
    YamlValue(const YAML::Node& node, std::string key, int line, YamlReading& reading);

    std::vector<YamlValue> membersWithin(int merges) const;
    bool mayVisit() const;

    // Assigning to a node would change the document.
    const YAML::Node m_node;
    std::string m_key;
    int m_line;
    YamlReading* m_reading;
};

} // namespace assay
