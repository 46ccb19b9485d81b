#include "backends/emitters/c/taken_names.h"

#include "model/match.h"

namespace assay::source {
namespace {

constexpr std::string_view runtimeNames =
    "abort cleanup fuzz_bytes fuzz_copy fuzz_depth fuzz_descriptor fuzz_draw fuzz_enter "
    "fuzz_escape fuzz_field fuzz_file fuzz_filled fuzz_flags fuzz_hash fuzz_least fuzz_let_go "
    "fuzz_look fuzz_look_at_text fuzz_one_in fuzz_path fuzz_pick fuzz_read_le fuzz_release_held "
    "fuzz_rewind fuzz_salted fuzz_sink fuzz_sparse fuzz_start fuzz_stream fuzz_supply fuzz_text "
    "fuzz_this_turn fuzz_trace_begin fuzz_trace_bytes fuzz_trace_end fuzz_trace_field "
    "fuzz_trace_object fuzz_trace_string fuzz_trace_turn fuzz_trace_value fuzz_turns fuzz_unwind "
    "fuzz_window fuzz_window_size fuzz_write_file fuzz_zeroed intptr_t realloc setjmp "
    "fuzz_attempts fuzz_bool fuzz_close_descriptor fuzz_close_stream fuzz_held fuzz_held_count "
    "fuzz_held_room fuzz_hold fuzz_mix fuzz_put fuzz_remove fuzz_require fuzz_seed fuzz_skip "
    "LLVMFuzzerTestOneInput";

constexpr std::string_view cxxNames =
    "catch char16_t char32_t char8_t class co_await co_return co_yield concept const_cast "
    "consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace new "
    "noexcept operator private protected public reinterpret_cast requires static_cast std template "
    "this throw try typeid typename using virtual wchar_t";

std::vector<std::string> constantsIn(const Value& value)
{
    using List = std::vector<std::string>;
    return match(
        value, [](const value::Constant& constant) { return List{constant.name}; },
        [](const value::OneOf& choice) { return choice.options; },
        [](const value::Flags& set) { return set.flags; }, [](const auto&) { return List(); });
}

void avoidOwnNames(std::string_view rawCode, Names& names)
{
    for (const std::string& word : wordsIn(rawCode)) {
        if (!word.starts_with("hf_"))
            names.avoid(word);
    }
}

void avoidNamesIn(const Step& step, Names& names)
{
    for (const Value* value : valuesOf(step)) {
        for (const std::string& constant : constantsIn(*value))
            names.avoid(constant);
    }
    if (const auto* attempt = std::get_if<Attempt>(&step.action)) {
        for (const std::string& type : attempt->catches)
            names.avoid(type);
    }
}

} // namespace

Names reservedNames(const Target& target)
{
    Names names;
    names.avoid(runtimeNames);
    if (target.language == Language::Cxx)
        names.avoid(cxxNames);
    return names;
}

Names namesTakenIn(const Plan& plan)
{
    Names names = reservedNames(plan.target);
    for (const auto& [key, function] : plan.functions) {
        names.avoid(function.symbol);
        avoidNamesIn(function, names);
    }
    for (const Resource& resource : plan.resources) {
        names.avoid(resource.type.name);
        for (const auto& [field, expression] : resource.initialFields)
            avoidOwnNames(expression, names);
    }
    for (const RawBlock& raw : plan.rawBlocks)
        avoidOwnNames(raw.code, names);
    for (const Scratch& scratch : plan.scratch)
        names.avoid(scratch.cType + " " + scratch.element);
    for (const Step* step : allSteps(plan.body))
        avoidNamesIn(*step, names);
    return names;
}

void avoidNamesIn(const Function& function, Names& names)
{
    names.avoid(function.returns.name);
    for (const Parameter& parameter : function.parameters)
        names.avoid(parameter.type.name + " " + parameter.type.pointee);
}

} // namespace assay::source
