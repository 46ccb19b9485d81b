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
    Variables(const Variables&) = delete;
    Variables& operator=(const Variables&) = delete;

    bool servesRawCode() const { return m_servesRawCode; }
    Language language() const { return m_language; }
    bool isCxx() const { return m_language == Language::Cxx; }

    // The harness's parameters, and the part of the input that is still uncut.
    const std::string& data() const { return m_data; }
    const std::string& size() const { return m_size; }
    const std::string& uncutData() const { return m_uncutData; }
    const std::string& uncutSize() const { return m_uncutSize; }

    // All of the input, whatever has been cut from it.
    const std::string& wholeData() const { return m_wholeData; }
    const std::string& wholeSize() const { return m_wholeSize; }

    // A salted number is the expression that draws it.
    const Operand& slice(const std::string& id) const { return m_slices.at(id); }
    const Operand& length(const std::string& id) const { return m_lengths.at(id); }
    const Operand& resource(const std::string& id) const { return m_resources.at(id); }
    const Operand& scratch(const std::string& id) const { return m_scratch.at(id); }
    const std::string& createdFlag(const std::string& id) const { return m_flags.at(id).text; }
    const Operand& result(const std::string& step) const { return m_results.at(step); }
    const Operand& out(const std::string& step, const std::string& parameter) const;
    const std::string& pieceStart(const std::string& id) const { return m_starts.at(id).text; }
    const std::string& stub(const std::string& id) const { return m_stubs.at(id); }
    const std::string& supplyOf(const std::string& stub) const { return m_supplies.at(stub); }

    // A C++ object is in a std::unique_ptr, unless the step that makes it declares it.
    bool isBoxed(const std::string& resource) const { return m_boxed.contains(resource); }
    void unbox(const std::string& resource);

    // A name that is not in use, for something that the caller declares.
    std::string freshName(std::string_view wanted) { return m_names.claim(wanted); }
    Operand add(std::string_view wanted, const Type& type, std::optional<Place> place = {});
    Operand addressOf(const Operand& variable);

    Local& local(const std::string& name) { return *m_localsByName.at(name); }
    const std::deque<Local>& locals() const { return m_locals; } // each after those it starts from

private:
    std::string wantedName(std::string_view rawPrefix, const std::string& id,
                           std::string_view suffix = {}) const;
    Operand addObject(std::string_view wanted, const Type& type, std::optional<Place> place = {});
    void addSlices(const Plan& plan);
    void addUncutSlice(const Plan& plan, const Slice& slice);
    void addResource(const Resource& resource);
    void addStep(const Plan& plan, const Step& step);
    void addCall(const std::string& step, const Call& call, const Function& function);

    using ById = std::map<std::string, Operand>;

    bool m_servesRawCode;
    Language m_language;
    Names m_names;
    std::deque<Local> m_locals;
    std::map<std::string, Local*> m_localsByName;
    std::string m_data;
    std::string m_size;
    std::string m_uncutData;
    std::string m_uncutSize;
    std::string m_wholeData;
    std::string m_wholeSize;
    ById m_slices;
    ById m_starts;
    ById m_lengths;
    ById m_resources;
    ById m_scratch;
    ById m_flags;
    ById m_results;
    std::map<std::string, ById> m_outs;
    std::map<std::string, std::string> m_stubs;
    std::map<std::string, std::string> m_supplies;
    Words m_boxed;
};

} // namespace assay::source
