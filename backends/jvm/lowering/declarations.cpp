#include "backends/jvm/lowering/declarations.h"

#include <map>
#include <ranges>

namespace assay::java {
namespace {

bool mentions(const JavaBlock& block, int local)
{
    return std::ranges::any_of(
        block, [&](const JavaStatement& each) { return localsOf(each).contains(local); });
}

bool setsAfresh(const JavaStatement& statement, int local)
{
    return statement.act == Act::Set && statement.local == local &&
           !localsOf(statement.value).contains(local);
}

// Whether the block never reads what the local held before it.
bool setsFirst(const JavaBlock& block, int local)
{
    for (const JavaStatement& statement : block) {
        if (setsAfresh(statement, local) ||
            (statement.act == Act::Loop && statement.local == local))
            return true;
        if (statement.local == local || localsOf(statement.value).contains(local) ||
            (mentions(statement.body, local) && !setsFirst(statement.body, local)) ||
            (mentions(statement.otherwise, local) && !setsFirst(statement.otherwise, local)))
            return false;
    }
    return true;
}

// Nothing can see a resource become null at the end of its scope.
void dropLastClearing(JavaBlock& block, std::size_t last, int local)
{
    JavaStatement& statement = block[last];
    if (setsAfresh(statement, local) && statement.value.operation == Operation::Null &&
        statement.step.empty()) {
        statement.local = -1;
    } else if (statement.act != Act::Loop) {
        for (std::size_t at = statement.body.size(); at-- > 0;) {
            if (localsOf(statement.body[at]).contains(local))
                return dropLastClearing(statement.body, at, local);
        }
    }
}

class JavaScopes {
public:
    explicit JavaScopes(const std::vector<JavaLocal>& locals) : m_locals(locals) {}

    // With those that their starting values read, which always come earlier.
    Locals needs(Locals direct) const
    {
        for (auto each = direct.rbegin(); each != direct.rend(); ++each)
            direct.merge(localsOf(at(*each).start));
        return direct;
    }

    void declare(JavaBlock& block, const Locals& locals) const
    {
        std::map<int, std::vector<std::size_t>> users;
        for (std::size_t index = 0; index < block.size(); ++index) {
            for (const int local : needs(localsOf(block[index])))
                users[local].push_back(index);
        }
        std::vector<JavaBlock> before(block.size());
        std::vector<Locals> readBefore(block.size());
        std::map<JavaBlock*, Locals> inner;
        for (const int local : std::views::reverse(locals)) {
            const std::vector<std::size_t>& indices = users.at(local);
            const std::size_t index = indices.front();
            JavaStatement& first = block[index];
            if (first.act == Act::Loop && first.local == local)
                continue;
            if (JavaBlock* home = indices.size() == 1 && !readBefore[index].contains(local)
                                      ? homeInside(first, local)
                                      : nullptr) {
                inner[home].insert(local);
                continue;
            }
            JavaStatement& declaration =
                setsAfresh(first, local)
                    ? first
                    : *before[index].insert(before[index].begin(), setting(local, at(local).start));
            declaration.declares = true;
            if (const std::optional<Place>& place = at(local).place)
                declaration.places.push_back(*place);
            readBefore[index].merge(needs(localsOf(at(local).start)));
            if (&declaration != &block[indices.back()])
                dropLastClearing(block, indices.back(), local);
        }
        for (const auto& [home, theirs] : inner)
            declare(*home, theirs);

        JavaBlock declared;
        for (std::size_t index = 0; index < block.size(); ++index) {
            extend(declared, std::move(before[index]));
            declared.push_back(std::move(block[index]));
        }
        block = std::move(declared);
    }

private:
    const JavaLocal& at(int local) const { return m_locals[static_cast<std::size_t>(local)]; }

    bool isNeededBy(const JavaBlock& block, int local) const
    {
        return std::ranges::any_of(block, [&](const JavaStatement& each) {
            return needs(localsOf(each)).contains(local);
        });
    }

    JavaBlock* homeInside(JavaStatement& statement, int local) const
    {
        if (statement.local == local || needs(localsOf(statement.value)).contains(local))
            return nullptr;
        if (statement.act == Act::Loop && !at(local).isConstant &&
            !(mentions(statement.body, local) && setsFirst(statement.body, local)))
            return nullptr;
        if (!isNeededBy(statement.otherwise, local))
            return &statement.body;
        return isNeededBy(statement.body, local) ? nullptr : &statement.otherwise;
    }

    const std::vector<JavaLocal>& m_locals;
};

void sweep(JavaBlock& block)
{
    std::erase_if(block,
                  [](const JavaStatement& each) { return each.act == Act::Set && each.local < 0; });
    for (JavaStatement& statement : block) {
        sweep(statement.body);
        sweep(statement.otherwise);
    }
}

} // namespace

void declareLocals(JavaRoutine& routine)
{
    const JavaScopes scopes(routine.locals);
    Locals used;
    for (const JavaStatement& statement : routine.body)
        used.merge(localsOf(statement));
    used = scopes.needs(std::move(used));
    used.erase(inputLocal);
    scopes.declare(routine.body, used);
    sweep(routine.body);
}

} // namespace assay::java
