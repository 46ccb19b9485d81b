#include "engine/api/value_flow.h"

#include "model/match.h"

namespace assay {
namespace {

using Kind = Origin::Kind;

// These bound the time that a huge function takes, at the cost of facts about it.
constexpr int mostRounds = 5;
constexpr std::size_t mostDeposits = 96;
constexpr std::size_t mostOrigins = 48;

bool isLocalObject(Origin origin)
{
    return origin.kind == Kind::Stack || origin.kind == Kind::Fresh;
}

bool comesFromParameter(Origin origin)
{
    return origin.kind == Kind::Parameter || origin.kind == Kind::Inside;
}

} // namespace

ValueFlow::ValueFlow(const Body& body, const Surroundings& surroundings)
    : m_body(body),
      m_surroundings(surroundings),
      m_slots{{zeroSlot, {{Kind::Sign, 0}}},
              {positiveSlot, {{Kind::Sign, 1}}},
              {negativeSlot, {{Kind::Sign, -1}}},
              {staticSlot, {{Kind::Static}}}}
{
    for (Slot slot = 0; slot < static_cast<Slot>(body.parameters.size()); ++slot)
        m_slots[slot] = {{Kind::Parameter, slot}};
    for (int round = 0; round == 0 || (m_changed && round < mostRounds); ++round) {
        m_changed = false;
        for (const Operation& operation : body.operations)
            follow(operation);
    }
    depositContents();
}

const Origins& ValueFlow::originsOf(Slot slot) const
{
    static const Origins none;
    const auto found = m_slots.find(slot);
    return found == m_slots.end() ? none : found->second;
}

void ValueFlow::add(Origins& to, const Origins& more)
{
    for (const Origin origin : more) {
        if (to.size() < mostOrigins || comesFromParameter(origin))
            m_changed = to.insert(origin).second || m_changed;
    }
}

void ValueFlow::follow(const Operation& operation)
{
    match(
        operation, [&](const flow::Copy& copy) { add(m_slots[copy.to], originsOf(copy.from)); },
        [&](const flow::Offset& sum) { add(m_slots[sum.to], originsOf(sum.pointer)); },
        [&](const flow::AddressOf& address) {
            add(m_slots[address.to], {{Kind::Stack, address.variable}});
        },
        [&](const flow::Load& read) {
            add(m_slots[read.to],
                load(originsOf(read.pointer), m_surroundings.fieldNumber(read.field)));
        },
        [&](const flow::Store& write) {
            store(originsOf(write.pointer), m_surroundings.fieldNumber(write.field),
                  originsOf(write.value), write.storesPointer);
        },
        [&](const flow::Invoke& call) { followCall(call); },
        [&](const flow::Return& exit) { add(m_returned, originsOf(exit.value)); },
        [](const auto&) {});
}

Origins ValueFlow::load(const Origins& pointers, int field)
{
    Origins loaded;
    if (field != 0)
        loaded.insert({Kind::Field, field});
    for (const Origin pointer : pointers) {
        if (comesFromParameter(pointer))
            loaded.insert({Kind::Inside, pointer.index});
        if (pointer.kind == Kind::Static)
            loaded.insert(pointer);
        if (!isLocalObject(pointer))
            continue;
        const Origins& stored = m_contents[pointer][field];
        loaded.insert(stored.begin(), stored.end());
        // What a callee put into memory that it allocated is as new as that memory.
        if (pointer.kind == Kind::Fresh && stored.empty())
            loaded.insert(pointer);
        if (pointer.kind == Kind::Stack && (field == 0 || stored.empty()))
            loaded.insert(originsOf(pointer.index).begin(), originsOf(pointer.index).end());
    }
    return loaded;
}

void ValueFlow::store(const Origins& pointers, int field, const Origins& values, bool arePointers)
{
    for (const Origin pointer : Origins(pointers)) {
        if (pointer.kind == Kind::Stack && field == 0)
            add(m_slots[pointer.index], values);
        else if (isLocalObject(pointer))
            add(m_contents[pointer][field], values);
        if (!arePointers || !(comesFromParameter(pointer) || pointer.kind == Kind::Static))
            continue;
        for (const Origin value : values) {
            if (value.kind == Kind::Fresh)
                m_keepers[value].insert(pointer);
            const bool staysWithin = comesFromParameter(pointer) && pointer.index == value.index;
            const bool hasRoom = m_deposits.size() < mostDeposits;
            if (value.kind == Kind::Fresh && hasRoom)
                m_deposits.insert({pointer, field, {Kind::Fresh}});
            else if (comesFromParameter(value) && !staysWithin &&
                     (hasRoom || value.kind == Kind::Parameter))
                m_deposits.insert({pointer, field, value});
        }
    }
}

// Everything that these local objects hold, directly or through other local objects.
Origins ValueFlow::heldBy(const Origins& objects) const
{
    Origins held;
    std::vector<Origin> pending(objects.begin(), objects.end());
    while (!pending.empty()) {
        const auto contents = m_contents.find(pending.back());
        pending.pop_back();
        if (contents == m_contents.end())
            continue;
        for (const auto& [field, values] : contents->second) {
            for (const Origin value : values) {
                if (held.insert(value).second)
                    pending.push_back(value);
            }
        }
    }
    return held;
}

// What a callee means by Inside, for the pointers that it was passed.
Origins ValueFlow::inside(const Origins& pointers) const
{
    Origins found;
    for (const Origin pointer : pointers) {
        if (comesFromParameter(pointer))
            found.insert({Kind::Inside, pointer.index});
        else if (pointer.kind == Kind::Static || pointer.kind == Kind::Fresh)
            found.insert(pointer);
    }
    return found;
}

void ValueFlow::followCall(const flow::Invoke& call)
{
    const Behaviour* callee = m_surroundings.callee(call);
    if (callee == nullptr)
        return;
    const auto argument = [&](Origin origin) -> const Origins& {
        const bool passed = origin.index < static_cast<int>(call.arguments.size());
        return originsOf(passed ? call.arguments[origin.index] : unknownSlot);
    };
    const auto here = [&](Origin origin, int site) {
        if (origin.kind == Kind::Parameter)
            return argument(origin);
        if (origin.kind == Kind::Inside)
            return inside(argument(origin));
        return Origins{origin.kind == Kind::Fresh ? Origin{Kind::Fresh, site} : origin};
    };

    for (const Deposit& deposit : callee->deposits) {
        const int site = m_body.slots + call.to;
        Origins into = here(deposit.into, site);
        if (deposit.into.kind == Kind::Inside) {
            for (const Origin held : heldBy(argument(deposit.into))) {
                if (held.kind == Kind::Stack && deposit.field != 0)
                    into.insert(held);
            }
        }
        store(into, deposit.field, here(deposit.value, site), true);
    }

    Origins result;
    for (const Origin origin : callee->returns) {
        result.merge(here(origin, call.to));
        for (const Origin field : callee->returns) {
            if (origin.kind == Kind::Inside && field.kind == Kind::Field)
                result.merge(load(argument(origin), field.index));
        }
    }
    if (callee->failure)
        result.insert({Kind::Status, static_cast<int>(*callee->failure)});
    add(m_slots[call.to], result);
}

// Whoever keeps a new object also keeps what was stored in it.
void ValueFlow::depositContents()
{
    for (const auto& [object, keepers] : std::map(m_keepers)) {
        Origins within;
        for (const Origin keeper : keepers)
            within.merge(inside({keeper}));
        store(within, 0, heldBy({object}), true);
    }
}

Origins ValueFlow::returned() const
{
    Origins result;
    for (const Origin origin : m_returned) {
        const auto keepers = m_keepers.find(origin);
        if (keepers != m_keepers.end())
            result.merge(inside(keepers->second));
        else if (origin.kind == Kind::Fresh)
            result.insert({Kind::Fresh});
        else if (origin.kind != Kind::Stack && origin.kind != Kind::Status)
            result.insert(origin);
    }
    return result;
}

std::set<int> ValueFlow::parametersInResult() const
{
    std::set<int> parameters;
    for (const Origin held : heldBy(m_returned)) {
        if (held.kind == Kind::Parameter)
            parameters.insert(held.index);
    }
    return parameters;
}

} // namespace assay
