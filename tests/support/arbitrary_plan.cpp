#include "tests/support/arbitrary_plan.h"

#include <random>

namespace assay::test {
namespace {

constexpr int deepest = 4;

// Makes a random value of any part of a plan. One seed decides everything, which compiles far
// faster than a RapidCheck generator for each type.
class Any {
public:
    Any(std::uint64_t seed, std::size_t longestList) : m_random(seed), m_longestList(longestList) {}

    template <class T>
    T make()
    {
        T value{};
        fill(value);
        return value;
    }

private:
    std::size_t below(std::size_t bound) { return m_random() % bound; }
    std::size_t length() { return below(m_longestList + 1); }

    template <class... Parts>
    void fillAll(Parts&... parts)
    {
        (fill(parts), ...);
    }

    void fill(bool& flag) { flag = below(2) == 0; }

    template <std::integral Integer>
    void fill(Integer& number)
    {
        number = static_cast<Integer>(below(4) == 0 ? m_random() : below(5));
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    void fill(Enum& value)
    {
        value = static_cast<Enum>(below(wordsOf(value).size()));
    }

    template <class Enum>
    void fill(Lenient<Enum>& value)
    {
        value = below(5) == 0 ? Lenient<Enum>::parse(make<std::string>()) : make<Enum>();
    }

    void fill(std::string& text)
    {
        constexpr auto names = words("", "a", "b", "c", "d", "0", "-7", "int", "const char *");
        constexpr auto pieces =
            words("\"", "\\", "\n", "/", "~", " ", "é", "\xEE\xBE\x80", "\xEE\xBF", "\xED\xA0\x80",
                  "\xF0\x9F\x90\x9B", "0x", "1.50", "*/", "<b>");
        text = names.at(below(names.size()));
        while (below(5) == 0) {
            text += pieces.at(below(pieces.size()));
            text.append(below(2), static_cast<char>(m_random()));
        }
    }

    template <class T>
    void fill(std::optional<T>& value)
    {
        if (below(3) == 0)
            value = make<T>();
    }

    template <class T>
    void fill(std::vector<T>& values)
    {
        values.resize(length());
        for (T& value : values)
            fill(value);
    }

    template <class T, class Order>
    void fill(std::map<std::string, T, Order>& values)
    {
        for (std::size_t left = length(); left > 0; --left)
            fill(values[make<std::string>()]);
    }

    template <class... Kinds>
    void fill(std::variant<Kinds...>& variant)
    {
        std::size_t remaining = below(sizeof...(Kinds));
        ((remaining-- == 0 ? void(variant = make<Kinds>()) : void()), ...);
    }

    // Any struct of up to three members, which most parts of a plan are.
    template <class T>
        requires std::is_aggregate_v<T>
    void fill(T& value)
    {
        if constexpr (requires { T{{}, {}, {}}; }) {
            auto& [first, second, third] = value;
            fillAll(first, second, third);
        } else if constexpr (requires { T{{}, {}}; }) {
            auto& [first, second] = value;
            fillAll(first, second);
        } else if constexpr (!std::is_empty_v<T>) {
            auto& [only] = value;
            fill(only);
        }
    }

    void fill(Type& type)
    {
        type = typeFromSpelling(make<std::string>());
        if (make<bool>())
            fillAll(type.kind, type.base, type.isConst, type.resolved, type.pointee,
                    type.isReference, type.bases);
        if (make<bool>())
            type.indirection = static_cast<int>(below(4));
    }

    void fill(Function& function)
    {
        fillAll(function.symbol, function.header, function.parameters, function.returns,
                function.role, function.contract, function.variadic, function.isInline,
                function.reentrant, function.threadAffinity, function.declaredExceptions,
                function.form, function.overload, function.linkName);
    }

    void fill(Parameter& parameter)
    {
        fillAll(parameter.name, parameter.type, parameter.hasDefault, parameter.isExtra);
    }

    void fill(Stub& stub)
    {
        fillAll(stub.id, stub.use, stub.signature, stub.source, stub.returns, stub.returnsCount,
                stub.countThrough);
    }

    void fill(Call& call)
    {
        fillAll(call.function, call.arguments, call.binds, call.destroys, call.guards, call.markers,
                call.alsoDestroys, call.handsOver, call.once);
    }

    void fill(Sequence& steps)
    {
        steps.resize(m_depth < deepest ? length() : 0);
        ++m_depth;
        for (Step& step : steps)
            fill(step);
        --m_depth;
    }

    void fill(Target& target)
    {
        fillAll(target.name, target.version, target.commit, target.language, target.publicHeaders,
                target.includeDirs, target.sources, target.cflags, target.sourceFlags,
                target.linkLibs, target.seedDirs);
    }

    void fill(Slice& slice)
    {
        fillAll(slice.id, slice.kind, slice.remainder, slice.minLength, slice.maxLength,
                slice.origin, slice.salt, slice.sparse, slice.samples, slice.source);
    }

    void fill(Resource& resource)
    {
        fillAll(resource.id, resource.type, resource.storage, resource.initialFields);
    }

    void fill(Scratch& scratch)
    {
        fillAll(scratch.id, scratch.kind, scratch.capacity, scratch.cType, scratch.startsFrom,
                scratch.owns, scratch.element);
    }

    void fill(Knobs& knobs)
    {
        fillAll(knobs.maxLength, knobs.minLength, knobs.timeoutSeconds, knobs.rssLimitMb,
                knobs.mallocLimitMb, knobs.sanitizers, knobs.detectLeaks, knobs.optimisation);
    }

    void fill(FormatModel& format)
    {
        fillAll(format.name, format.maxNesting, format.requiresChecksum, format.requiresCompression,
                format.magic);
    }

    void fill(RawBlock& raw) { fillAll(raw.id, raw.position, raw.step, raw.code, raw.reason); }

    void fill(AppEntry& entry)
    {
        fillAll(entry.symbol, entry.channel, entry.header, entry.argv, entry.returnsInt);
    }

    void fill(Plan& plan)
    {
        fillAll(plan.name, plan.producer, plan.notes, plan.target, plan.platforms, plan.functions,
                plan.slices, plan.resources, plan.scratch, plan.stubs, plan.body, plan.knobs,
                plan.format, plan.rawBlocks, plan.appEntry, plan.carried);
    }

    std::mt19937_64 m_random;
    std::size_t m_longestList;
    int m_depth = 0;
};

} // namespace

// A failing case shrinks to shorter lists.
rc::Gen<Plan> arbitraryPlan()
{
    constexpr std::size_t longestList = 5;
    return rc::gen::apply(
        [](std::uint64_t seed, std::size_t length) { return Any(seed, length).make<Plan>(); },
        rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())),
        rc::gen::inRange<std::size_t>(1, longestList + 1));
}

} // namespace assay::test
