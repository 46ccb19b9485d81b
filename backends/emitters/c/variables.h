// The variables that stand for the parts of a plan. They bear the plan's own ids, or Harness
// Forge's hf_ names if the plan holds C of its own, which may refer to those.
#pragma once

#include "backends/emitters/c/types.h"
#include "backends/emitters/source/declarations.h"
#include "backends/emitters/source/names.h"
#include "model/plan/plan.h"

#include <deque>

namespace assay::source {

class Variables {
public:
    explicit Variables(const Plan& plan);

    bool servesRawCode() const { return m_servesRawCode; }

    // The harness's parameters, and the part of the input that is still uncut.
    const std::string& data() const { return m_data; }
    const std::string& size() const { return m_size; }
    const std::string& uncutData() const { return m_uncutData; }
    const std::string& uncutSize() const { return m_uncutSize; }

    const Operand& slice(const std::string& id) const { return m_slices.at(id); }
    const Operand& length(const std::string& id) const { return m_lengths.at(id); }
    const Operand& resource(const std::string& id) const { return m_resources.at(id); }
    const Operand& scratch(const std::string& id) const { return m_scratch.at(id); }
    const std::string& createdFlag(const std::string& id) const { return m_flags.at(id).text; }
    const Operand& result(const std::string& step) const { return m_results.at(step); }
    const Operand& out(const std::string& step, const std::string& parameter) const;

    // A name that is not in use, for something that the caller declares.
    std::string freshName(std::string_view wanted) { return m_names.claim(wanted); }
    Operand add(std::string_view wanted, const Type& type, std::optional<Place> place = {});
    Operand addressOf(const Operand& variable);

    Local& local(const std::string& name);
    const std::deque<Local>& locals() const { return m_locals; } // each after those it starts from

private:
    std::string wantedName(std::string_view rawPrefix, const std::string& id,
                           std::string_view suffix = {}) const;
    Operand addObject(std::string_view wanted, const Type& type, std::optional<Place> place = {});
    void addSlices(const Plan& plan);
    void addResource(const Resource& resource);
    void addCall(const std::string& step, const Call& call, const Function& function);

    using ById = std::map<std::string, Operand>;

    bool m_servesRawCode;
    Names m_names;
    std::deque<Local> m_locals;
    std::string m_data;
    std::string m_size;
    std::string m_uncutData;
    std::string m_uncutSize;
    ById m_slices;
    ById m_lengths;
    ById m_resources;
    ById m_scratch;
    ById m_flags;
    ById m_results;
    std::map<std::string, ById> m_outs;
};

} // namespace assay::source
