// What each parameter of a Java method is given. Nothing is made up that could make a fault the
// harness's own: no null, no index, no large size, and no input as an address or a command.
#pragma once

#include "engine/propose/jvm/effects.h"

namespace assay {

namespace supply {
struct Object { // one that is alive, or one that is made
    Type type;
};
struct Data { // text, bytes or a stream, which the input can be
    bool isLabel = false;
};
struct File {}; // a temporary one that holds the input
struct Sink {};
struct Space {}; // a buffer that the callee fills
struct SizeOf {  // another argument
    std::size_t parameter = 0;
};
struct Options { // constants, the plainest first
    std::vector<std::string> options;
};
struct Texts {
    std::vector<std::string> samples;
};
struct Fixed {
    Value value;
};
} // namespace supply

using Supply = std::variant<supply::Object, supply::Data, supply::File, supply::Sink, supply::Space,
                            supply::SizeOf, supply::Options, supply::Texts, supply::Fixed>;

struct JavaCallable {
    const ApiFunction* api = nullptr;
    std::vector<Supply> supplies;     // by parameter
    std::optional<std::size_t> input; // the parameter that suits the input best
    bool isUnderTest = true;
    bool hasPrecondition = false; // it says that it may throw what would count as a defect
    bool reachesOut = false; // to the network, a process or a thread, so it is only ever an entry

    const Function& function() const { return api->function; }
    int reach() const { return api->reach.value_or(0); }
    bool isMethod() const { return function().form == CallForm::Method; }
    std::size_t arity() const { return supplies.size() - (isMethod() ? 1 : 0); }

    template <class Kind>
    std::optional<std::size_t> first() const
    {
        const auto found = std::ranges::find_if(
            supplies, [](const Supply& each) { return std::holds_alternative<Kind>(each); });
        return found == supplies.end() ? std::nullopt
                                       : std::optional<std::size_t>(found - supplies.begin());
    }
};

class Supplier {
public:
    explicit Supplier(const Library& library);

    // Or why it must not be called. Whether its objects can be made is not asked.
    std::variant<JavaCallable, Message> callableFor(const ApiFunction& function) const;

    // As the API has it, with its supertypes. `? extends T` is T, and one that it lacks is Object.
    Type typeNamed(std::string_view spelling) const;

private:
    using Answer = std::variant<Supply, Message>;

    Answer supplyFor(const Function& function, const Parameter& parameter) const;
    Answer textFor(const Function& function, const Parameter& parameter) const;
    Answer elementFor(const Function& function, const Parameter& parameter) const;
    Answer classFor(const Function& function, const Parameter& parameter) const;

    const Library& m_library;
    JavaEffects m_effects;
    std::map<std::string, const Type*, std::less<>> m_types;
    std::vector<std::string> m_plainClasses;           // the library's beans, as class literals
    std::map<std::string, const Enumeration*> m_enums; // by their names, and by their interfaces
};

// Whether a channel of this type needs the whole input at hand.
bool isSeekableChannel(const Type& type);

} // namespace assay
