#include "app/cli/output/study_page.h"
#include "app/cli/syntax/study_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/comparison/contest.h"
#include "engine/project/file_name.h"
#include "model/message/texts/statistics.def"

#include <fmt/format.h>

namespace assay::cli {
namespace {

Json sampleJson(const NamedSample& sample)
{
    const MedianEstimate& estimate = sample.estimate;
    return {{"name", sample.name},
            {"n", sample.size},
            {"median", estimate.median},
            {"interval", Json::array({estimate.low, estimate.high})},
            {"confidence", estimate.confidence}};
}

Json duelJson(const TwoSamples& duel, const NamedSample* winner)
{
    const RankTest& test = duel.test;
    return {{"p_value", test.p},
            {"a12", test.a12},
            {"u", test.u},
            {"method", wordFor(test.method)},
            {"ties", test.hasTies},
            {"p_exact", orNull(test.exactP)},
            {"effect", wordFor(effectSizeOf(test.a12))},
            {"winner", winner ? Json(winner == &duel.first ? "a" : "b") : Json()},
            {"a", sampleJson(duel.first)},
            {"b", sampleJson(duel.second)}};
}

Answer compareFiles(const Path& first, const Path& second, double alpha)
{
    const TwoSamples samples = compareNumberFiles(first, second);
    const RankTest& test = samples.test;
    const auto shown = [](double p) { return quantityText(p, Quantity::Real); };
    const auto& result =
        test.method == RankMethod::Exact ? text::samplesExact : text::samplesAsymptotic;
    Page page;
    page.paragraph({conclusionOf(samples, alpha), Tone::Strong});
    page.paragraph(
        result(fmt::format("{}", test.u), shown(test.p), fmt::format("{:.2f}", test.a12)));
    if (test.exactP && test.method != RankMethod::Exact)
        page.paragraph(text::samplesAlsoExact(shown(*test.exactP)));
    std::vector<Row> rows;
    for (const NamedSample& sample : {samples.first, samples.second}) {
        rows.push_back({Span(sample.name), asArgument(sample.size),
                        Span(fmt::format("{:.10g}", sample.estimate.median)),
                        intervalOf(sample.estimate)});
    }
    page.gap();
    page.table({{text::headSample()},
                {text::headValues(), Align::Right},
                {text::headMedian(), Align::Right},
                {text::headInterval()}},
               std::move(rows), 2);
    Json json = duelJson(samples, samples.higher(alpha));
    json["conclusion"] = inWords(conclusionOf(samples, alpha));
    return {Exit::Yes, json, page};
}

Json contestJson(const Contest& contest, const StudyOptions& options)
{
    const auto entrantJson = [&](const Entrant& entrant) -> Json {
        return {{"name", entrant.series.name},
                {"values", contest.figuresOf(entrant, options.yardstick)},
                {"failed", entrant.failed()}};
    };
    const auto correctedJson = [&](const TwoSamples& duel) {
        Json json = duelJson(duel, contest.winnerOf(duel, options.alpha));
        json["p_corrected"] = duel.p;
        return json;
    };
    return {{"name", contest.target},
            {"compared_at", orNull(contest.cutAt)},
            {"fuzzers", arrayOf(contest.entrants, entrantJson)},
            {"comparisons", arrayOf(contest.duels, correctedJson)}};
}

Json rankJson(const FuzzerRank& rank)
{
    return {{"fuzzer", rank.fuzzer},      {"place", rank.place},
            {"mean_rank", rank.meanRank}, {"share_of_best", orNull(rank.shareOfBest)},
            {"wins", rank.wins},          {"losses", rank.losses},
            {"targets", rank.targets}};
}

Json differencesJson(const StudySection& overview)
{
    Json differences = Json::array();
    for (const auto& [title, table] : overview.tables) {
        if (table.key != "differences")
            continue;
        for (const std::vector<doc::Phrase>& row : table.rows) {
            Json values = arrayOf(row, [](const doc::Phrase& cell) {
                return cell.words.empty() ? Json() : Json(inWords(cell.words));
            });
            values.erase(0);
            differences.push_back({{"in", inWords(row.front().words)}, {"values", values}});
        }
    }
    return differences;
}

Answer compareCampaigns(const std::vector<CampaignPlace>& places, const StudyOptions& options,
                        const Backends& backends)
{
    const std::vector<CampaignHistory> campaigns = readHistories(places, backends);
    const CampaignStudy study = studyCampaigns(campaigns, options);
    Page page;
    addSection(page, study.overview);
    for (const TargetStudy& target : study.targets) {
        for (const auto& [title, table] : target.topics.at(StudyTopic::Distributions).tables)
            addTable(page, {text::compareOnTarget(title, target.target), table});
    }
    const std::vector<Contest> contests = contestsOf(campaigns, options.yardstick);
    const FuzzerRanking ranking = rankFuzzers(contests, options.alpha);
    const auto campaignJson = [](const CampaignHistory& each) -> Json {
        return {{"project", pathJson(each.project)},
                {"id", each.campaign.id},
                {"name", each.campaign.name}};
    };
    return {Exit::Yes,
            {{"by", wordFor(options.yardstick)},
             {"winner", orNull(ranking.winner)},
             {"ranking", arrayOf(ranking.ranks, rankJson)},
             {"targets",
              arrayOf(contests, [&](const Contest& each) { return contestJson(each, options); })},
             {"campaigns", arrayOf(campaigns, campaignJson)},
             {"differences", differencesJson(study.overview)},
             {"conclusions", conclusionsJson(study.overview)}},
            page};
}

} // namespace

Answer runCompare(const Invocation& invocation, const Backends& backends, const Job& /*job*/)
{
    std::vector<Path> sides;
    StudyOptions options;
    invocation.parse({{{"A", text::helpCompareSides(), intoPaths(sides), Repeats::Yes}},
                      comparisonFlags(options)});
    if (sides.empty())
        throw invocation.missing("A B");
    std::vector<CampaignPlace> places;
    for (const Path& side : sides) {
        if (const CampaignPlace place = placeNamedBy(side);
            isThere(place.project / projectFileName))
            places.push_back(place);
    }
    if (places.size() == sides.size())
        return compareCampaigns(places, options, backends);
    if (!places.empty() || sides.size() != 2)
        throw Error(ErrorKind::BadInput, text::compareBadSides());
    return compareFiles(sides[0], sides[1], options.alpha);
}

} // namespace assay::cli
