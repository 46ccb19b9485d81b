#include "ui/target/function_table.h"

#include "engine/edit/signature.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/jvm_target.h"
#include "model/api/java_types.h"
#include "ui/theme/wording.h"

#include <QLocale>

namespace assay::ui {
namespace {

QString contractsText(const Contract& contract)
{
    const auto guesses = std::ranges::count_if(contract.facts, &Fact::isGuess);
    if (guesses == 0)
        return QString::number(contract.facts.size());
    return FunctionTable::tr("%1 (%2 guessed)").arg(contract.facts.size()).arg(guesses);
}

QString textOf(const ApiFunction& declared, int column)
{
    switch (column) {
    case FunctionTable::Name:
        return nameText(declared.function);
    case FunctionTable::RoleName:
        return roleText(declared.function.role);
    case FunctionTable::Callable:
        return callabilityOf(declared).label;
    case FunctionTable::Contracts:
        return contractsText(declared.function.contract);
    default:
        return declared.reach ? QLocale().toString(*declared.reach) : unmeasuredDash();
    }
}

// No value sorts last, whichever way the table is sorted.
QVariant sortKeyOf(const ApiFunction& declared, int column)
{
    if (column == FunctionTable::Contracts)
        return static_cast<int>(declared.function.contract.facts.size());
    if (column == FunctionTable::Reach)
        return declared.reach ? QVariant(*declared.reach) : QVariant();
    return textOf(declared, column).toLower();
}

QString tooltipOf(const ApiFunction& declared, int column)
{
    if (column == FunctionTable::Name)
        return toQString(prototypeOf(declared.function));
    if (column == FunctionTable::Callable && declared.uncallable)
        return translated(*declared.uncallable);
    if (column == FunctionTable::Reach && !declared.reach)
        return FunctionTable::tr("Not measured: its body is not among the sources.");
    return {};
}

} // namespace

Look callabilityOf(const ApiFunction& function)
{
    Look look = lookOf(function.uncallable ? Outcome::NotApplicable : Outcome::Pass);
    look.label = function.uncallable ? FunctionTable::tr("no") : FunctionTable::tr("yes");
    return look;
}

QString nameText(const Function& function)
{
    if (javaMemberOf(function.linkName)) {
        const bool constructs = function.form == CallForm::Constructor;
        return withoutPackages(toQString(
            constructs ? "new " + function.returns.resolved + function.overload : function.key()));
    }
    const bool isPlain = function.overload.empty() && function.form == CallForm::Free;
    return toQString(function.symbol + (isPlain ? "" : parameterListOf(function)));
}

QString roleText(const Lenient<Role>& role)
{
    const std::array names{FunctionTable::tr("creates"), FunctionTable::tr("consumes"),
                           FunctionTable::tr("destroys"), FunctionTable::tr("queries"),
                           FunctionTable::tr("resets")};
    const auto known = role.known();
    return known ? names.at(static_cast<std::size_t>(*known)) : toQString(role.word());
}

QString claimText(const Claim& claim, const Function& function)
{
    QString text = translated(describe(claim));
    return javaMemberOf(function.linkName) ? withoutPackages(text.replace("NULL", "null")) : text;
}

QString basisText(const Fact& fact, const Function& function)
{
    if (fact.source == FactSource::Declared && javaMemberOf(function.linkName))
        return FunctionTable::tr("declared");
    return translated(describeSource(fact));
}

void FunctionTable::setApi(std::shared_ptr<const Api> api, const Target& target)
{
    beginResetModel();
    m_api = std::move(api);
    m_isJava = isJvm(target);
    m_rows.clear();
    for (const ApiFunction& declared : m_api ? m_api->functions : std::span<const ApiFunction>()) {
        if (!m_isJava || isUnderTest(declared.function, target))
            m_rows.push_back(&declared);
    }
    endResetModel();
}

const ApiFunction* FunctionTable::functionAt(const QModelIndex& index) const
{
    return index.isValid() ? m_rows.at(static_cast<std::size_t>(index.row())) : nullptr;
}

QModelIndex FunctionTable::indexOf(std::string_view key) const
{
    const auto found = std::ranges::find(m_rows, m_api ? m_api->function(key) : nullptr);
    return index(static_cast<int>(found - m_rows.begin()), Name); // invalid past the end
}

int FunctionTable::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int FunctionTable::columnCount(const QModelIndex&) const
{
    return ColumnCount;
}

QVariant FunctionTable::data(const QModelIndex& index, int role) const
{
    const ApiFunction& declared = *functionAt(index);
    switch (role) {
    case Qt::DisplayRole:
        return textOf(declared, index.column());
    case sortRole:
        return sortKeyOf(declared, index.column());
    case Qt::ToolTipRole:
        return plainTooltip(tooltipOf(declared, index.column()));
    case Qt::DecorationRole:
        return index.column() == Callable ? callabilityOf(declared).icon() : QVariant();
    case Qt::FontRole:
        return index.column() == Name ? monospaceFont() : QVariant();
    case Qt::ForegroundRole:
        return colour(declared.uncallable ? Colour::Muted : Colour::Text);
    default:
        return {};
    }
}

QVariant FunctionTable::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal)
        return {};
    const std::array<std::pair<QString, QString>, ColumnCount> columns{{
        {m_isJava ? tr("Method") : tr("Function"), tr("As the library declares it")},
        {tr("Role"), tr("What a call does to the library's objects")},
        {tr("Callable"), tr("Whether a proposed plan can call it honestly")},
        {tr("Contracts"), tr("What is known about how it must be called")},
        {tr("Reach"), tr("How much code a call can lead to")},
    }};
    const auto& [title, meaning] = columns.at(static_cast<std::size_t>(section));
    if (role == Qt::DisplayRole)
        return title;
    return role == Qt::ToolTipRole ? meaning : QVariant();
}

} // namespace assay::ui
