// What all calls share: their arguments, their step, and the objects that they make and release.
#include "engine/api/api_reader.h"
#include "engine/api/vocabulary.h"
#include "engine/audit/lifting/walker.h"
#include "engine/static_gates/lifted_marks.h"
#include "model/message/texts/harness_lift.def"

namespace assay::lifting {
namespace {

using parsed::Callee;
using parsed::Form;
using parsed::Node;

bool isLvalue(const Node& node)
{
    return node.form == Form::Variable || node.form == Form::Member || node.form == Form::Element;
}

std::string nameOfArgument(const Node& written)
{
    if (written.form == Form::Variable)
        return written.text;
    const bool wraps =
        written.form == Form::Address || written.text == "cast" || written.text == "->";
    return wraps && !written.parts.empty() ? nameOfArgument(written.parts[0]) : "";
}

} // namespace

void Walker::call(const Node& node, Routes& routes)
{
    if (node.callee == Callee::Helper)
        return callHelper(node, routes);
    if (node.callee == Callee::Indirect)
        return callIndirectly(node, routes);
    if (callMacro(node, routes))
        return;
    const bool isStandard = node.callee == Callee::Standard;
    if (isStandard && node.callForm == CallForm::Method &&
        typeOf(node.parts[0]).shape == Shape::Owner)
        return callOwner(node, routes);
    evaluateArguments(node, routes);
    const std::string_view name = unqualified(node.text);
    const auto exits =
        words("abort", "exit", "_exit", "_Exit", "quick_exit", "terminate", "errx", "err",
              "__assert_fail", "__builtin_trap", "__builtin_unreachable", "longjmp", "siglongjmp");
    const bool leaves =
        node.callForm == CallForm::Free && (std::ranges::find(exits, name) != exits.end()
                                                ? isStandard || name == node.text
                                                : !isStandard && speaksOf(name, Topic::Escaping) &&
                                                      !hasWord(name, "set get is handler"));
    for (Route& route : std::exchange(routes, {})) {
        std::vector<Held> arguments = route.pop(node.parts.size());
        if (leaves) {
            abandon(route, node, std::string(name));
            continue;
        }
        const bool isCxx = node.callForm != CallForm::Free || node.text.starts_with("std::");
        route.push(!isStandard ? callLibrary(node, route, std::move(arguments))
                   : isCxx     ? callCxx(node, route, std::move(arguments))
                               : callC(node, route, std::move(arguments)));
        routes.push_back(std::move(route));
    }
}

// A reference that the callee may write through is passed as a pointer whose text is `&`.
void Walker::evaluateArguments(const Node& node, Routes& routes)
{
    const ApiFunction* declared = node.key.empty() ? nullptr : m_api.function(node.key);
    const std::size_t first = node.callForm == CallForm::Method ? 1 : 0;
    for (std::size_t at = 0; at < node.parts.size(); ++at) {
        const Node& part = node.parts[at];
        bool isReference = false;
        if (node.callee == Callee::Helper && at >= first) {
            const std::vector<int>& parameters = m_file.routines[node.number].parameters;
            isReference = at - first < parameters.size() &&
                          m_file.types[m_file.variables[parameters[at - first]].type].isReference;
        } else if (declared && at >= first && at < declared->function.parameters.size()) {
            const Type& type = declared->function.parameters[at].type;
            isReference = type.isReference && !type.isConst && typeOf(part).shape < Shape::Array;
        }
        if (at < first && part.form == Form::Element && part.parts.size() == 1) {
            evaluate(part.parts[0], routes);
            for (Route& route : routes) {
                if (part.text == "->" && finalityOf(node.text) == Finality::None)
                    checkAccess(route, part, Held(route.stack.back()));
            }
        } else if (at < first && isLvalue(part)) {
            locate(part, routes);
            for (Route& route : routes) {
                const auto cell =
                    route.cells.find({route.stack.back().object, route.stack.back().field});
                if (cell != route.cells.end() && cell->second.sort != Sort::Unset)
                    route.stack.back() = cell->second;
            }
        } else if (isReference && isLvalue(part)) {
            locate(part, routes);
            for (Route& route : routes)
                route.stack.back().text = "&";
        } else if (part.form == Form::Element && part.parts.size() == 1 &&
                   typeOf(part).shape != Shape::Number && typeOf(part).shape != Shape::Pointer &&
                   m_isCxx) {
            evaluate(part.parts[0], routes); // an object, which is passed by reference
        } else {
            evaluate(part, routes);
        }
    }
}

void Walker::callIndirectly(const Node& node, Routes& routes)
{
    evaluate(node.parts[0], routes);
    for (Route& route : std::exchange(routes, {})) {
        const Held target = route.pop();
        Node direct = node;
        direct.parts.erase(direct.parts.begin());
        direct.callee = Callee::Undeclared;
        direct.text =
            node.parts[0].form == Form::Member ? node.parts[0].text : printed(node.parts[0]);
        if (target.function) {
            direct.text = target.function->text;
            direct.number = target.function->number;
            direct.key = target.function->key;
            direct.callee = direct.number >= 0 ? Callee::Helper : target.function->callee;
        } else if (!target.text.empty()) {
            direct.text = target.text;
        } else if (std::ranges::any_of(route.cells, [](const auto& cell) {
                       return cell.second.function && cell.second.function->number >= 0 &&
                              cell.first.second.find('[') != std::string::npos;
                   })) {
            doubt(node, text::unreadPointerCall());
        }
        Routes calling{std::move(route)};
        call(m_synthesised.emplace_back(std::move(direct)), calling);
        append(routes, std::move(calling));
    }
}

// Some names are so plainly those of macros that a missing definition can be made up for.
bool Walker::callMacro(const Node& node, Routes& routes)
{
    if (node.callee != Callee::Undeclared || node.callForm != CallForm::Free)
        return false;
    const bool isMacro = isInCapitals(node.text);
    if (isMacro && hasWord(node.text, "return goto bail try catch throw foreach"))
        doubt(node, text::unreadMacro(node.text));
    const bool asserts =
        hasWord(node.text, "assert") || (isMacro && hasWord(node.text, "check dcheck require"));
    if (asserts && node.parts.size() == 1 && !hasWord(node.text, "no null false ok zero")) {
        auto [yes, no] = test(node.parts[0], std::exchange(routes, {}));
        // It is not known which outcome a wrapper of a call wants, and so both go on.
        const bool isOfStatus = node.parts[0].form == Form::Call;
        for (Route& route : no)
            isOfStatus ? yes.push_back(std::move(route)) : abandon(route, node, "abort");
        routes = std::move(yes);
        for (Route& route : routes)
            route.push(numberOf({}));
        join(routes);
        return true;
    }
    if (hasWord(node.text, "likely unlikely") && node.parts.size() == 1) {
        evaluate(node.parts[0], routes);
        return true;
    }
    if (wordsOfName(node.text) != std::vector<std::string>{"min"} || node.parts.size() != 2)
        return false;
    evaluateAll(node, routes);
    for (Route& route : routes) {
        const std::vector<Held> sides = route.pop(2);
        route.push(smallerOf(route, sides[0], sides[1]));
    }
    return true;
}

Invocation Walker::begin(const Node& node, Route& route, std::vector<Held> arguments,
                         const std::string& symbol)
{
    const ApiFunction* declared = node.key.empty() ? nullptr : m_api.function(node.key);
    Function function =
        declared ? declared->function
                 : Function{.symbol = symbol,
                            .header = node.callee == Callee::Standard ? "stdlib.h" : "",
                            .returns = node.type == 0 ? typeFromSpelling("int") : typeOf(node).type,
                            .form = node.callForm};
    for (std::size_t at = function.parameters.size(); at < arguments.size(); ++at) {
        const Node& written = node.parts[at];
        std::string name = node.callee == Callee::Standard ? "" : nameOfArgument(written);
        if (name.empty() || function.parameter(name))
            name = unnamedParameter(at);
        function.parameters.push_back(
            {std::move(name), written.type == 0 ? typeFromSpelling("void *") : typeOf(written).type,
             false, declared != nullptr});
    }
    auto& functions = m_lift.plan.functions;
    if (const auto other = functions.find(function.key());
        other != functions.end() && other->second.parameters.size() != function.parameters.size())
        function.overload += "(" + std::to_string(function.parameters.size()) + ")";
    // These are put back call by call, where what the harness does bears them out.
    std::erase_if(function.contract.facts, [](const Fact& fact) {
        return std::holds_alternative<claim::FailsWith>(fact.claim) ||
               std::holds_alternative<claim::ReturnsOwned>(fact.claim) ||
               std::holds_alternative<claim::ReturnsBorrowed>(fact.claim) ||
               std::holds_alternative<claim::MayJump>(fact.claim) ||
               (fact.isGuess() && std::holds_alternative<claim::Has>(fact.claim) &&
                (std::get<claim::Has>(fact.claim).property == Property::TakenOver ||
                 std::get<claim::Has>(fact.claim).property == Property::TakenOnSuccess ||
                 std::get<claim::Has>(fact.claim).property == Property::Filled));
    });
    const std::string key = function.key();
    Invocation call{node, route, std::move(arguments),
                    &functions.try_emplace(key, std::move(function)).first->second};
    call.declared = declared ? &declared->function : nullptr;
    call.call = {.function = key, .once = m_runsOnce};
    for (const Held& argument : call.arguments)
        call.taint = std::max(call.taint, m_world.taintOf(route, argument));
    call.step = stepAt(node, symbol);
    return call;
}

void Walker::record(Invocation& call)
{
    for (const std::string& parameter : call.shown)
        m_lift.shown.insert({PlaceKind::Step, call.step.id, parameter});
    for (std::size_t at = 0; at < call.arguments.size(); ++at)
        m_lift.arguments[{PlaceKind::Step, call.step.id, call.parameter(at)}] =
            printed(call.node.parts[at]);
    for (const int object : call.made)
        m_world.objects[object].creator = m_draft.size();
    call.call.markers.emplace_back(mark::lifted);
    call.step.action = call.call;
    m_draft.add(call.route, call.step);
    for (Step& step : call.further)
        m_draft.add(call.route, std::move(step));
}

// With a fact of who owns it, the object is a resource of the plan. A step binds only one, so
// each further one that the call makes gets a step of its own.
Held Walker::make(Invocation& call, Object object, std::optional<Fact> ownership)
{
    object.kind = ObjectKind::Made;
    if (object.term == 0)
        object.term = m_world.addTerm();
    const int index = m_world.addObject(std::move(object));
    Object& made = m_world.objects[index];
    m_world.terms[made.term].object = index;
    call.route.statuses[index] = {.taint = call.taint == Taint::Bytes ? Taint::Bytes : Taint::None};
    call.made.push_back(index);
    if (!m_survey || (!ownership && !made.isOwned))
        return pointerAt(index);

    made.id = freshId(made.name.empty() ? "result" : made.name);
    m_lift.names[made.id] =
        made.name.empty() ? text::nameOfResult(call.function->symbol) : verbatim(made.name);
    const Type type = made.type.isPointer() || made.storage == Storage::Inline
                          ? made.type
                          : typeFromSpelling("void *");
    m_lift.plan.resources.push_back({made.id, type, made.storage});
    Function* creator = call.function;
    if (call.call.binds.empty()) {
        call.call.binds = made.id;
    } else {
        Function further{.symbol = creator->symbol,
                         .header = creator->header,
                         .returns = type,
                         .overload = "(" + made.origin + ")"};
        creator = &m_lift.plan.functions.try_emplace(further.key(), further).first->second;
        m_lift.plan.resources.back().storage = Storage::Handle;
        call.further.push_back(stepAt(call.node, creator->symbol));
        call.further.back().action = Call{.function = creator->key(), .binds = made.id};
        if (ownership && std::holds_alternative<claim::Has>(ownership->claim))
            ownership->claim = claim::ReturnsOwned{};
    }
    if (made.isOwned)
        creator->role = Role::Create;
    if (made.isOwned && made.storage != Storage::Inline && (creator == call.function))
        creator->contract.learn(
            {claim::FailsWith{Failure::Null},
             call.node.callee == Callee::Standard ? FactSource::Declared : FactSource::Guessed});
    if (ownership) {
        if (ownership->isGuess())
            guess(call.node, text::guessedFact(creator->symbol, describe(ownership->claim)));
        creator->contract.learn(std::move(*ownership));
    }
    return pointerAt(index);
}

void Walker::release(Invocation& call, int object, Finality finality)
{
    const std::string& symbol = call.function->symbol;
    Status& status = call.route.statuses[object];
    std::set<int> alike = m_world.objects[object].twins;
    alike.insert(object);
    for (const int each : alike) {
        if (m_world.objects[each].name.empty() && isInCapitals(symbol))
            continue;
        Survey::Release& seen = m_findings.releases[m_world.objects[each].origin];
        if (finality > seen.finality)
            seen = {symbol, finality};
    }
    if (!status.releasedBy.empty() && status.releasedBy != symbol &&
        status.releasedBy != m_world.objects[object].deleter && finality > Finality::Perhaps)
        m_findings.notReleasers.insert(status.releasedBy);
    if (status.wrapper >= 0)
        (m_world.isMissing(call.route, status.wrapper) ? m_findings.takers : m_findings.notTakers)
            .insert(m_world.objects[status.wrapper].origin);
    else if (!status.givenTo.empty() &&
             !hasWord(status.givenTo, "add append prepend insert push") &&
             m_world.objects[object].maker != Maker::Descriptor)
        m_findings.notTakers.insert(status.givenTo);
    if (call.node.callee != Callee::Standard)
        status.releasedBy = symbol;

    const Object& it = m_world.objects[object];
    const bool isFinal = finality > Finality::Perhaps && !status.isShared;
    if (it.maker == Maker::Library)
        keep(call.route, pointerAt(object));
    status.life = isFinal                         ? Life::Released
                  : status.life == Life::Released ? status.life
                                                  : Life::Closed;
    if (it.id.empty())
        return;
    (call.call.destroys.empty() ? call.call.destroys : call.call.alsoDestroys.emplace_back()) =
        it.id;
    if (!isFinal)
        call.call.markers.push_back(mark::of("__cleared", it.id));
}

} // namespace assay::lifting
