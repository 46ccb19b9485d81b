#include "ui/target/target_form.h"

#include "model/file/shell_words.h"
#include "ui/programs/program_words.h"
#include "ui/session/places.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>

#include <algorithm>

namespace assay::ui {
namespace {

constexpr std::pair<TargetField, std::vector<std::string> TargetRequest::*> listFields[]{
    {TargetField::Headers, &TargetRequest::headers},
    {TargetField::Sources, &TargetRequest::sources},
    {TargetField::Includes, &TargetRequest::includeDirs},
    {TargetField::Defines, &TargetRequest::defines},
    {TargetField::Flags, &TargetRequest::cflags},
    {TargetField::Libraries, &TargetRequest::linkLibs},
    {TargetField::Seeds, &TargetRequest::seedDirs},
};

constexpr std::pair<TargetField, std::vector<std::string> TargetRequest::*> javaFields[]{
    {TargetField::Jars, &TargetRequest::sources},
    {TargetField::Dependencies, &TargetRequest::classPath},
    {TargetField::Classes, &TargetRequest::javaClasses},
    {TargetField::SourceRoots, &TargetRequest::includeDirs},
    {TargetField::Seeds, &TargetRequest::seedDirs},
};

constexpr std::array<std::optional<Language>, 3> languages{std::nullopt, Language::C,
                                                           Language::Cxx};

std::vector<Delivery> deliveriesFor(TargetKind kind)
{
    if (kind == TargetKind::Desktop)
        return {Delivery::Argument, Delivery::Drop, Delivery::OpenDialog};
    return {Delivery::Argument, Delivery::StandardInput};
}

} // namespace

TargetForm::TargetForm()
    : m_form(new QFormLayout(this)),
      m_kind(new QComboBox),
      m_language(new QComboBox),
      m_delivery(new QComboBox),
      m_settle(new QDoubleSpinBox)
{
    using enum WordsField::Holds;
    const Kinds all = allOf<TargetKind>();
    m_form->setContentsMargins(0, spacing::normal, 0, 0);
    m_form->setHorizontalSpacing(spacing::wide);
    m_form->setVerticalSpacing(spacing::normal);
    m_kind->addItems({tr("Library with its sources"), tr("Library with a header and only a binary"),
                      tr("Java library"), tr("Program without source"), tr("Desktop program")});
    addRow(all, tr("&Kind of target"), m_kind);
    addLibraryRows();
    addJavaRows();
    addProgramRows();
    addField(all, TargetField::Seeds, tr("S&eeds"), Paths, tr("Folders of valid inputs"))
        .browseFolders(tr("Add a seed folder"));
    addBuildRows();
    addCaption(all, tr("Keep the results"));
    addField(all, TargetField::Name, tr("&Name"), Text, {});
    addField(all, TargetField::Project, tr("Assay &project"), OnePath,
             shortPath(defaultProjectFolder({})))
        .browseFolders(tr("Choose the project folder"));
    showKind();
    connect(m_kind, &QComboBox::currentIndexChanged, this, &TargetForm::showKind);
}

void TargetForm::addLibraryRows()
{
    using enum WordsField::Holds;
    using enum TargetKind;
    addCaption({Library, BinaryLibrary, Java}, tr("Library"));
    addField({Library}, TargetField::Build, tr("I&mport from"), OnePath,
             tr("The folder of a CMake, Meson, autotools or Make project"))
        .browseFolders(tr("Choose a project to import"));
    addRow({Library}, {},
           makeLabel(tr("Importing runs the project's build scripts, in a copy. Do it only if you "
                        "trust them."),
                     TextStyle::Muted));
    addField({Library, BinaryLibrary}, TargetField::Headers, tr("&Headers"), Paths,
             tr("The public headers, in C or C++"))
        .browseFiles(tr("Add headers"), tr("Headers (*.h *.hh *.hpp *.hxx)"));
    addField({Library}, TargetField::Sources, tr("&Sources"), Paths,
             tr("Files, or folders of them"))
        .browseFiles(tr("Add source files"), tr("Sources (*.c *.cc *.cpp *.cxx)"))
        .browseFolders(tr("Add a source folder"));
    addField({BinaryLibrary}, TargetField::Binaries, tr("&Shared library"), Paths,
             tr("Its blocks are measured, with no recompiling"))
        .browseFiles(tr("Choose the shared library"), tr("Shared libraries (*.so *.so.*)"));
}

void TargetForm::addJavaRows()
{
    using enum WordsField::Holds;
    const Kinds java{TargetKind::Java};
    const QString jars = tr("Jars (*.jar)");
    addField(java, TargetField::Jars, tr("&Jars"), Paths,
             tr("Jars, folders of classes, or Java sources"))
        .browseFiles(tr("Add the library's jars"), jars)
        .browseFolders(tr("Add a folder of classes"));
    addField(java, TargetField::Dependencies, tr("&Dependencies"), Paths,
             tr("The rest of its class path, which is not fuzzed or counted"))
        .browseFiles(tr("Add jars that it needs"), jars)
        .browseFolders(tr("Add a folder of classes that it needs"));
    addField(java, TargetField::Classes, tr("&Classes"), Words,
             tr("Classes or packages to harness; by default every public class"));
    addField(java, TargetField::SourceRoots, tr("&Source roots"), Paths,
             tr("Folders or a -sources.jar, for Javadoc and to show code"))
        .browseFiles(tr("Add a jar of sources"), jars)
        .browseFolders(tr("Add a source root"));
}

void TargetForm::addProgramRows()
{
    using enum WordsField::Holds;
    using enum TargetKind;
    constexpr double longestSettling = 600;
    const Kinds programs{Closed, Desktop};
    addCaption(programs, tr("Program"));
    addField(programs, TargetField::Program, tr("P&rogram"), OnePath, tr("Its executable file"))
        .browseFiles(tr("Choose the program"), {});
    addField(programs, TargetField::Arguments, tr("&Arguments"), Words,
             tr("@@ stands for the input's file"));
    addRow(programs, tr("&Input goes"), m_delivery);
    addField(programs, TargetField::Modules, tr("&Modules"), Words,
             tr("Shared libraries to measure, by name or path; by default, Assay picks"))
        .browseFiles(tr("Add a module"), tr("Shared libraries (*.so *.so.*)"));
    addField({Desktop}, TargetField::WindowOwner, tr("&Window's owner"), Text,
             tr("Its name, if a launcher starts another process"));
    m_settle->setRange(0, longestSettling);
    m_settle->setDecimals(1);
    m_settle->setSuffix(tr(" s"));
    m_settle->setSpecialValueText(tr("Until coverage goes quiet"));
    addRow({Desktop}, tr("Each r&un lasts"), m_settle);
}

void TargetForm::addBuildRows()
{
    using enum WordsField::Holds;
    const Kinds libraries{TargetKind::Library, TargetKind::BinaryLibrary};
    addCaption(libraries, tr("Build, if it needs more"));
    addField(libraries, TargetField::Includes, tr("&Include folders"), Paths,
             tr("The headers' own folders are searched already"))
        .browseFolders(tr("Add an include folder"));
    addField(libraries, TargetField::Defines, tr("&Defines"), Words,
             tr("For example: NDEBUG LEVEL=2"));
    addField(libraries, TargetField::Flags, tr("Compiler &flags"), Words,
             tr("For example: -std=c11"));
    addField(libraries, TargetField::Libraries, tr("&Link libraries"), Words,
             tr("For example: m pthread"));
    addField({TargetKind::Library}, TargetField::CompileCommands, tr("&Compile commands"), OnePath,
             tr("A compile_commands.json with each source's flags"))
        .browseFiles(tr("Choose compile commands"), tr("Compile commands (*.json)"));
    m_language->addItems({tr("As the headers show"), tr("C"), tr("C++")});
    addRow(libraries, tr("Lan&guage"), m_language);
}

void TargetForm::addRow(const Kinds& kinds, const QString& label, QWidget* control)
{
    auto* words = qobject_cast<WordsField*>(control);
    QWidget* named = words ? &words->line() : control;
    QLabel* caption = makeLabel(label);
    if (!label.isEmpty()) {
        named->setAccessibleName(QString(label).remove('&'));
        caption->setBuddy(named);
        caption->setFixedHeight(named->sizeHint().height());
    }
    if (!words)
        control->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_form->addRow(caption, control);
    m_rowKinds.push_back(kinds);
}

void TargetForm::addCaption(const Kinds& kinds, const QString& text)
{
    QLabel* caption = makeLabel(text, TextStyle::Caption);
    caption->setContentsMargins(0, spacing::normal, 0, 0);
    m_form->addRow(caption);
    m_rowKinds.push_back(kinds);
}

WordsField& TargetForm::addField(const Kinds& kinds, TargetField which, const QString& label,
                                 WordsField::Holds holds, const QString& placeholder)
{
    auto* field = new WordsField(holds, placeholder);
    addRow(kinds, label, field);
    m_fields[which] = field;
    connect(field, &WordsField::changed, this, &TargetForm::changed);
    return *field;
}

TargetKind TargetForm::kind() const
{
    return static_cast<TargetKind>(m_kind->currentIndex());
}

TargetField TargetForm::firstField() const
{
    if (kind() == TargetKind::Java)
        return TargetField::Jars;
    return isProgram(kind()) ? TargetField::Program : TargetField::Headers;
}

void TargetForm::showKind()
{
    for (int row = 0; const Kinds& kinds : m_rowKinds)
        m_form->setRowVisible(row++, std::ranges::count(kinds, kind()) > 0);
    m_delivery->clear();
    m_delivery->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const Delivery delivery : deliveriesFor(kind()))
        m_delivery->addItem(deliveryText(delivery), static_cast<int>(delivery));
    Q_EMIT kindChanged();
    Q_EMIT changed();
}

std::vector<std::string> TargetForm::valuesOf(TargetField which) const
{
    return m_form->isRowVisible(&field(which)) ? field(which).values() : std::vector<std::string>();
}

std::string TargetForm::valueOf(TargetField which) const
{
    return valuesOf(which).empty() ? std::string() : field(which).value();
}

ProgramTarget TargetForm::program() const
{
    const bool hasWindow = kind() == TargetKind::Desktop;
    return {.kind = hasWindow ? ProgramKind::Desktop : ProgramKind::Closed,
            .path = valueOf(TargetField::Program),
            .arguments = valuesOf(TargetField::Arguments),
            .delivery = static_cast<Delivery>(m_delivery->currentData().toInt()),
            .modules = valuesOf(TargetField::Modules),
            .windowOwner = valueOf(TargetField::WindowOwner),
            .settleSeconds = hasWindow && m_settle->value() > 0 ? std::optional(m_settle->value())
                                                                : std::nullopt};
}

TargetRequest TargetForm::request() const
{
    TargetRequest request{.name = valueOf(TargetField::Name),
                          .compileCommands = valueOf(TargetField::CompileCommands),
                          .projectFolder = valueOf(TargetField::Build)};
    if (kind() == TargetKind::Java) {
        for (const auto& [which, member] : javaFields)
            request.*member = valuesOf(which);
        request.language = Language::Jvm;
        return request;
    }
    for (const auto& [which, member] : listFields)
        request.*member = valuesOf(which);
    const std::vector<std::string> binaries = valuesOf(TargetField::Binaries);
    request.linkLibs.insert(request.linkLibs.begin(), binaries.begin(), binaries.end());
    if (isProgram(kind()))
        request.program = program();
    else
        request.language = languages.at(static_cast<std::size_t>(m_language->currentIndex()));
    return request;
}

void TargetForm::present(const TargetRequest& request)
{
    add(request);
    const auto* language = std::ranges::find(languages, request.language);
    m_language->setCurrentIndex(
        language == languages.end() ? 0 : static_cast<int>(language - languages.begin()));
    if (const auto& program = request.program) {
        field(TargetField::Arguments).line().setText(toQString(shellLine(program->arguments)));
        field(TargetField::WindowOwner).add({program->windowOwner});
        m_delivery->setCurrentIndex(
            std::max(0, m_delivery->findData(static_cast<int>(program->delivery))));
        m_settle->setValue(program->settleSeconds.value_or(0));
    }
}

void TargetForm::add(const TargetRequest& request)
{
    TargetRequest rest = request;
    if (kind() == TargetKind::Library && field(TargetField::Sources).values().empty())
        m_kind->setCurrentIndex(static_cast<int>(kindOf(request)));
    if (kindOf(request) == TargetKind::Java)
        return addJava(request);
    if (request.program) {
        field(TargetField::Program).add({request.program->path});
        field(TargetField::Modules).add(request.program->modules);
    }
    if (kind() == TargetKind::BinaryLibrary) {
        const auto others = std::ranges::find_if_not(rest.linkLibs, isSharedLibraryPath);
        field(TargetField::Binaries).add({rest.linkLibs.begin(), others});
        rest.linkLibs.erase(rest.linkLibs.begin(), others);
    }
    for (const auto& [which, member] : listFields)
        field(which).add(rest.*member);
    field(TargetField::Name).add({request.name});
    field(TargetField::CompileCommands).add({request.compileCommands});
    field(TargetField::Build).add({request.projectFolder});
}

void TargetForm::addJava(TargetRequest request)
{
    m_kind->setCurrentIndex(static_cast<int>(TargetKind::Java));
    // What is dropped after the library is taken to be something that it needs.
    if (!field(TargetField::Jars).values().empty()) {
        request.classPath.insert(request.classPath.begin(), request.sources.begin(),
                                 request.sources.end());
        request.sources.clear();
    }
    for (const auto& [which, member] : javaFields)
        field(which).add(request.*member);
    field(TargetField::Name).add({request.name});
}

} // namespace assay::ui
