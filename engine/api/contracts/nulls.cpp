// Which pointers must not be null, and which may be.
#include "engine/api/contracts/contracts.h"
#include "engine/api/vocabulary.h"

namespace assay {

void learnNulls(Learner& learner)
{
    if (!learner.body())
        return;
    for (const Parameter& parameter : learner.function().parameters) {
        // What is done with user data depends on the callbacks, which are the caller's.
        if (!parameter.type.isPointer() || isUserData(learner.function(), parameter))
            continue;
        // A null that is merely refused is safe, and pointless: neither fact would be true of it.
        if (learner.shows(parameter, Use::Dereferenced) || learner.shows(parameter, Use::Asserted))
            learner.infer(claim::Has{parameter.name, Property::NonNull});
        else if (learner.shows(parameter, Use::Tested) &&
                 !learner.shows(parameter, Use::NullRejected))
            learner.infer(claim::Has{parameter.name, Property::Nullable});
    }
}

} // namespace assay
