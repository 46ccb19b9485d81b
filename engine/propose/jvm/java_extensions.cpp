#include "engine/propose/jvm/java_extensions.h"

#include "engine/propose/jvm/draining.h"
#include "engine/propose/jvm/java_words.h"
#include "model/api/java_types.h"

namespace assay {
namespace {

constexpr std::size_t readersOfOutput = 2;

struct JavaSpot {
    Site site;
    Position at;
    std::vector<JavaObject> objects; // that are alive there, the subject last
    bool isFed = false;              // the subject has been handed the input, and is only asked
};

class JavaSurvey {
public:
    JavaSurvey(const JavaCatalogue& catalogue, const Plan& plan)
        : m_catalogue(catalogue), m_plan(plan)
    {
        walk(plan.body, nullptr);
    }

    std::vector<JavaSpot> take() && { return std::move(m_spots); }

private:
    void walk(const Sequence& sequence, const Step* loop)
    {
        const std::vector<JavaObject> outside = m_live;
        for (const Step& step : sequence) {
            if (step.call())
                visit(step, loop);
            for (const Sequence* child : childrenOf(step))
                walk(*child, std::holds_alternative<Loop>(step.action) ? &step : nullptr);
        }
        m_live = outside;
    }

    void visit(const Step& step, const Step* loop)
    {
        const Call& call = *step.call();
        const Function* function = m_plan.function(call.function);
        std::erase_if(m_live, [&](const JavaObject& each) { return each.id == call.destroys; });
        if (function == nullptr)
            return;
        const Resource* made = m_plan.resource(call.binds);
        if (made == nullptr)
            return noticeFeeding(step, *function);
        // A change to a constant or a singleton would outlast the execution.
        if (isJavaField(*function) ||
            (function->form == CallForm::Free && says(*function, JavaWord::Sharing)))
            return;
        m_live.push_back({made->id, made->type, mayBindNull(*function, call)});

        // Inside the loop, a change to an element could upset the iterator.
        const bool isElement = loop != nullptr && lastNameOf(function->symbol) == "next";
        const bool isDerived = function->form == CallForm::Method && !isElement &&
                               !says(*function, JavaWord::Parsing) &&
                               !says(*function, JavaWord::Building);
        const std::string origin = isDerived ? " part" : " from " + call.function;
        JavaSpot spot{{made->id, step.id, made->type.resolved + origin},
                      {Anchor::After, isElement ? loop->id : step.id},
                      m_live};
        if (isElement)
            spot.objects = {m_live.back()};
        m_spots.push_back(std::move(spot));
    }

    void noticeFeeding(const Step& step, const Function& function)
    {
        const JavaCallable* callable = m_catalogue.callable(function.key());
        if (!callable || !callable->isMethod() || !says(function, JavaWord::Parsing) ||
            !callable->input)
            return;
        const std::string* id = resourceOf(step.call()->arguments.front().value);
        const auto fed = id ? std::ranges::find(m_live, *id, &JavaObject::id) : m_live.end();
        if (fed != m_live.end())
            m_spots.push_back({{fed->id, step.id, fed->type.resolved + " after " + function.key()},
                               {Anchor::After, step.id},
                               {*fed},
                               true});
    }

    const JavaCatalogue& m_catalogue;
    const Plan& m_plan;
    std::vector<JavaObject> m_live;
    std::vector<JavaSpot> m_spots;
};

bool areAkin(const Type& left, const Type& right)
{
    return isJavaAssignable(left, right) || isJavaAssignable(right, left) ||
           std::ranges::any_of(left.bases, [&](const std::string& base) {
               return !isJdkClass(base) && std::ranges::count(right.bases, base) > 0;
           });
}

class JavaOffers {
public:
    JavaOffers(const JavaCatalogue& catalogue, const JavaSpot& spot)
        : m_catalogue(catalogue), m_spot(spot), m_subject(spot.objects.back())
    {
    }

    void offerUses(const std::vector<JavaUse>& uses)
    {
        for (const auto& [callable, parameter] : uses) {
            const bool isAsked = callable->isMethod() && parameter == 0 && callable->arity() == 0;
            if (callable->reachesOut || callable->hasPrecondition ||
                callable->first<supply::File>() || (m_spot.isFed && !isAsked))
                continue;
            JavaStyle style{.objects = {{parameter, m_subject}}};
            if (const JavaObject* receiver = parameter > 0 ? liveReceiverOf(*callable) : nullptr)
                style.objects[0] = *receiver;
            const std::array<std::size_t, 2> given{parameter, style.objects.begin()->first};
            if (!m_catalogue.canCall(*callable, given))
                continue;
            for (const JavaFeed feed : feedsFor(*callable)) {
                style.feed = feed;
                offer(*callable, style);
            }
        }
    }

    void offerReaders(const std::vector<JavaEntry>& entries)
    {
        for (const auto& [entry, weight] : entries) {
            const std::size_t input = entry->input.value_or(0);
            if (m_offered.size() < readersOfOutput && says(entry->function(), JavaWord::Parsing) &&
                !entry->reachesOut && !entry->first<supply::SizeOf>() &&
                !entry->first<supply::File>() &&
                isJavaAssignable(m_subject.type, entry->function().parameters[input].type))
                offer(*entry, {.objects = {{input, m_subject}}});
        }
    }

    std::vector<Rivals<Extension>> take() && { return std::move(m_offered); }

private:
    // Never one of the subject's own family, which could be made to contain itself.
    const JavaObject* liveReceiverOf(const JavaCallable& callable) const
    {
        if (!callable.isMethod())
            return nullptr;
        const auto found = std::ranges::find_if(m_spot.objects, [&](const JavaObject& each) {
            return each.id != m_subject.id &&
                   isJavaAssignable(each.type, callable.function().parameters.front().type) &&
                   (m_subject.type.resolved == javaObject || !areAkin(each.type, m_subject.type));
        });
        return found == m_spot.objects.end() ? nullptr : &*found;
    }

    static std::vector<JavaFeed> feedsFor(const JavaCallable& callable)
    {
        if (!callable.input)
            return {JavaFeed::Samples};
        const auto* data = std::get_if<supply::Data>(&callable.supplies[*callable.input]);
        if (data != nullptr && data->isLabel)
            return {JavaFeed::Samples, JavaFeed::Window};
        const Type& type = callable.function().parameters[*callable.input].type;
        if (javaShapeOf(type) == JavaShape::Text)
            return {JavaFeed::Input, JavaFeed::Samples, JavaFeed::Window};
        return {JavaFeed::Input};
    }

    Extension extensionOf(const JavaCallable& callable, JavaStyle style) const
    {
        const Function& function = callable.function();
        style.bindsResult = !isFluent(function) || callable.arity() == 0;
        JavaDraft draft(m_catalogue, m_spot.objects);
        if (const auto result = draft.call(callable, style).result)
            drain(draft, *result);
        return {function.key(), m_spot.at, std::move(draft).finishPart()};
    }

    void offer(const JavaCallable& callable, JavaStyle style)
    {
        Rivals<Extension> rivals{extensionOf(callable, style)};
        if (callable.first<supply::Options>()) {
            style.variesOptions = false;
            rivals.push_back(extensionOf(callable, style));
        }
        m_offered.push_back(std::move(rivals));
    }

    const JavaCatalogue& m_catalogue;
    const JavaSpot& m_spot;
    const JavaObject& m_subject;
    std::vector<Rivals<Extension>> m_offered;
};

} // namespace

std::vector<Site> javaSitesOf(const JavaCatalogue& catalogue, const Plan& plan)
{
    std::vector<Site> sites;
    for (JavaSpot& spot : JavaSurvey(catalogue, plan).take())
        sites.push_back(std::move(spot.site));
    return sites;
}

std::vector<Rivals<Extension>> javaExtensionsAt(const JavaCatalogue& catalogue,
                                                const std::vector<JavaEntry>& entries,
                                                const Plan& plan, const Site& site)
{
    const std::vector<JavaSpot> spots = JavaSurvey(catalogue, plan).take();
    const auto spot = std::ranges::find_if(spots, [&](const JavaSpot& each) {
        return each.site.subject == site.subject && each.site.after == site.after;
    });
    if (spot == spots.end())
        return {};
    const Type& subject = spot->objects.back().type;
    JavaOffers offers(catalogue, *spot);
    if (subject.base == BaseType::Byte) {
        offers.offerReaders(entries);
        return std::move(offers).take();
    }
    offers.offerUses(catalogue.usesOf(subject));
    const Function* maker = plan.function(plan.step(site.after)->call()->function);
    if (subject.resolved == javaObject || (!spot->isFed && says(*maker, JavaWord::Parsing)))
        offers.offerUses(catalogue.serialisers());
    return std::move(offers).take();
}

} // namespace assay
