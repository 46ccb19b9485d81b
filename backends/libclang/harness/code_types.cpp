// What the lifter needs to know of a type, and which sizes and values are only made up.
#include "backends/libclang/harness/code_reader.h"
#include "backends/libclang/harness/stand_ins.h"
#include "backends/libclang/names.h"

namespace assay::libclang {
namespace {

using parsed::Shape;

Shape shapeOfStandardClass(const std::string& name)
{
    static const std::map<std::string, Shape> shapes{{"FuzzedDataProvider", Shape::Provider},
                                                     {"basic_string", Shape::String},
                                                     {"vector", Shape::Container},
                                                     {"array", Shape::Container},
                                                     {"basic_string_view", Shape::Container},
                                                     {"span", Shape::Container},
                                                     {"unique_ptr", Shape::Owner},
                                                     {"shared_ptr", Shape::Owner},
                                                     {"__shared_ptr", Shape::Owner},
                                                     {"__shared_ptr_access", Shape::Owner},
                                                     {"basic_ofstream", Shape::FileStream},
                                                     {"basic_ifstream", Shape::FileStream},
                                                     {"basic_fstream", Shape::FileStream}};
    const auto found = shapes.find(name);
    return found == shapes.end() ? Shape::Standard : found->second;
}

// The declaration that a type comes to under its pointers, arrays and the harness's typedefs.
CXCursor declarationUnder(const HarnessUnit& unit, CXType type, int& indirection)
{
    while (true) {
        const CXCursor declaration = clang_getTypeDeclaration(type);
        const CXType pointee = clang_getPointeeType(type);
        if (type.kind == CXType_Auto) { // which libclang may take for a pointer to itself
            type = clang_getCanonicalType(type);
            if (type.kind == CXType_Auto || type.kind == CXType_Unexposed)
                return declaration;
        } else if (type.kind == CXType_Elaborated) {
            type = clang_Type_getNamedType(type);
        } else if (type.kind == CXType_Typedef &&
                   unit.provenanceOf(declaration) != Provenance::StandIn) {
            type = clang_getTypedefDeclUnderlyingType(declaration);
        } else if (isArray(type) || isReference(type) || type.kind == CXType_Pointer) {
            indirection += isReference(type) ? 0 : 1;
            type = isArray(type) ? clang_getArrayElementType(type) : pointee;
        } else {
            return declaration;
        }
    }
}

bool isUndeduced(CXType canonical)
{
    return canonical.kind == CXType_Dependent || canonical.kind == CXType_Auto ||
           canonical.kind == CXType_Unexposed || canonical.kind == CXType_Overload ||
           canonical.kind == CXType_Invalid;
}

std::int64_t sizeOf(CXType type)
{
    return isUndeduced(type) ? 0 : std::max<std::int64_t>(clang_Type_getSizeOf(type), 0);
}

} // namespace

int CodeReader::typeOf(CXType type)
{
    const CXType canonical = clang_getCanonicalType(type);
    if (isUndeduced(canonical))
        return 0;
    const auto [known, isNew] = m_types.try_emplace(spellingOf(type) + "=" + spellingOf(canonical),
                                                    static_cast<int>(m_file.types.size()));
    if (isNew) {
        m_file.types.emplace_back();
        parsed::TypeInfo described = describe(type);
        m_file.types[known->second] = std::move(described);
    }
    return known->second;
}

parsed::TypeInfo CodeReader::describe(CXType type)
{
    parsed::TypeInfo info{.isReference = isReference(clang_getCanonicalType(type))};
    if (isReference(type))
        type = clang_getPointeeType(type);
    CXType canonical = clang_getCanonicalType(type);
    if (isReference(canonical))
        canonical = clang_getPointeeType(canonical);
    int indirection = 0;
    const CXCursor base = declarationUnder(m_unit, type, indirection);
    const bool isDeclared = clang_isDeclaration(base.kind) != 0;
    const Provenance provenance = isDeclared ? m_unit.provenanceOf(base) : Provenance::Standard;
    const CXType element = isArray(canonical)                 ? clang_getArrayElementType(canonical)
                           : canonical.kind == CXType_Pointer ? clang_getPointeeType(canonical)
                                                              : CXType{};
    const bool isMadeUp = provenance == Provenance::StandIn || isUndeduced(canonical) ||
                          (indirection > 0 && isUndeduced(element));

    if (isMadeUp) {
        info.type = {.name = unflattened(spellingOf(type)),
                     .kind = indirection > 0 ? TypeKind::Handle : TypeKind::Scalar,
                     .base = BaseType::Unknown,
                     .indirection = indirection,
                     .isConst = spellingOf(type).starts_with("const "),
                     .resolved = nameOf(base) == unknownTypeName ? "" : unflattened(nameOf(base))};
    } else {
        info.type = m_typeReader.readParameter(type);
    }
    info.isConst = clang_isConstQualifiedType(canonical) != 0;
    info.isOwn = provenance == Provenance::Own && clang_isCursorDefinition(base) != 0;
    if (!isMadeUp && !(isDeclared && restsOnStandIn(base))) {
        info.size = sizeOf(canonical);
        info.elementSize = element.kind == CXType_Void ? 1 : sizeOf(element);
    }

    if (isArray(canonical)) {
        info.shape = Shape::Array;
    } else if (element.kind != CXType_Invalid || canonical.kind == CXType_NullPtr) {
        info.shape = Shape::Pointer;
    } else if (isMadeUp) {
        info.shape = Shape::Unknown;
    } else if (canonical.kind != CXType_Record) {
        info.shape = canonical.kind == CXType_Void ? Shape::Void : Shape::Number;
    } else if (const CXCursor record = clang_getTypeDeclaration(canonical);
               m_isCxx && m_unit.provenanceOf(record) == Provenance::Standard &&
               (info.type.resolved.find("::") != std::string::npos ||
                shapeOfStandardClass(nameOf(record)) == Shape::Provider)) {
        info.shape = shapeOfStandardClass(nameOf(record));
        const CXType item =
            clang_getCanonicalType(clang_Type_getTemplateArgumentAsType(canonical, 0));
        info.elementSize = item.kind == CXType_Record ? 0 : sizeOf(item);
    } else {
        info.shape = Shape::Record;
        for (const CXCursor each : info.isOwn ? childrenOf(patternOf(record)) : Cursors()) {
            if (each.kind == CXCursor_Destructor)
                info.destructor = routineOf(each);
        }
    }
    return info;
}

bool CodeReader::restsOnStandIn(CXCursor cursor)
{
    const bool isDeclaration = clang_isDeclaration(cursor.kind) != 0;
    if (isDeclaration && m_unit.provenanceOf(cursor) != Provenance::Own)
        return m_unit.provenanceOf(cursor) == Provenance::StandIn;
    if (isFunction(cursor))
        return false;
    if (isDeclaration && !m_restsOnStandIn.try_emplace(cursor, false).second)
        return m_restsOnStandIn[cursor];
    bool rests = isDeclaration && clang_isInvalidDeclaration(cursor) != 0;
    if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_TypeRef ||
        cursor.kind == CXCursor_MemberRefExpr)
        rests = restsOnStandIn(clang_getCursorReferenced(cursor));
    else if (cursor.kind == CXCursor_EnumConstantDecl)
        rests = restsOnStandIn(clang_getCursorSemanticParent(cursor));
    // The size of an array or a pointer does not follow from what it is filled with.
    const bool isSizeOnly = cursor.kind == CXCursor_VarDecl && !constantValueOf(cursor);
    const CXCursor initialiser =
        isSizeOnly ? clang_Cursor_getVarDeclInitializer(cursor) : clang_getNullCursor();
    for (const CXCursor child : childrenOf(cursor)) {
        const bool isFilling = isSizeOnly && child.kind == initialiser.kind &&
                               startOf(child).offset == startOf(initialiser).offset;
        rests = rests || (!isFilling && restsOnStandIn(child));
    }
    if (isDeclaration)
        m_restsOnStandIn[cursor] = rests;
    return rests;
}

} // namespace assay::libclang
