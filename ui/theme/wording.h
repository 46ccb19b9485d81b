// Puts the engine's values into the user's words, and keeps the user's text from reading as markup.
#pragma once

#include "model/file/files.h"
#include "model/file/source_location.h"
#include "model/verdict/verdict.h"

#include <QString>

namespace assay::ui {

QString toQString(std::string_view text);
QString pathText(const Path& path);
Path toPath(const QString& text);

// For display only: the home folder reads as "~".
QString shortPath(const Path& path);
QString locationText(const SourceLocation& location); // "parser.c:12"
QString briefTimeText(const std::string& isoTime);    // "25 Dec, 19:46"

// `a.b.Parser.parse(java.lang.String)` reads as `Parser.parse(String)`. C and C++ are left alone.
QString withoutPackages(QString name);
bool isJavaFile(const std::string& file); // a source, a class or a jar

QString producerText(const std::string& producer); // "Proposed by search"

// Through Qt's translator, in the context "Messages".
QString translated(const Message& message);
QString translatedLines(const std::vector<Message>& messages);

// Rich text that shows `plain` as it is, line breaks included.
QString escaped(const QString& plain);

// Qt guesses whether a tooltip is markup, so every tooltip with the user's text goes through this.
QString plainTooltip(const QString& plain);

QString gateLabel(Gate gate);                    // "S2 Contract"
QString gateTooltip(Gate gate);                  // with the sentence on what it checks
QString gateTooltip(Gate gate, Outcome outcome); // and how it went

QString measurementText(const Measurement& measurement);

// What stands where a figure was not measured.
QString unmeasuredDash();

} // namespace assay::ui
