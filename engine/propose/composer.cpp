#include "engine/propose/composer.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/propose/jvm/java_moves.h"
#include "engine/propose/moves/native_moves.h"

namespace assay {

Composer::Composer(const Library& library)
    : m_moves(isJvm(library.target) ? javaMovesFor(library) : nativeMovesFor(library))
{
}

Composer::~Composer() = default;

std::vector<Rivals<Opening>> Composer::openings() const
{
    return m_moves->openings();
}

std::vector<Site> Composer::sitesOf(const Plan& plan) const
{
    return m_moves->sitesOf(plan);
}

std::vector<Rivals<Extension>> Composer::extensionsAt(const Plan& plan, const Site& site) const
{
    return m_moves->extensionsAt(plan, site);
}

Plan Composer::extras() const
{
    return m_moves->extras();
}

std::map<std::string, Message> Composer::uncallable() const
{
    return m_moves->uncallable();
}

} // namespace assay
