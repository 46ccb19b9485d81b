#include "backends/libclang/types.h"

#include "backends/libclang/comments.h"
#include "backends/libclang/names.h"
#include "engine/api/api_reader.h"

namespace assay::libclang {
namespace {

CXType beneath(CXType type)
{
    switch (type.kind) {
    case CXType_Elaborated:
        return clang_Type_getNamedType(type);
    case CXType_Typedef:
        return clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type));
    case CXType_Attributed:
        return clang_Type_getModifiedType(type);
    case CXType_Pointer:
    case CXType_LValueReference:
    case CXType_RValueReference:
        return clang_getPointeeType(type);
    default:
        return clang_getArrayElementType(type);
    }
}

// Follows typedefs down to a pointer or array, and gives what it points to as that is spelled.
CXType spelledPointee(CXType type)
{
    while (type.kind != CXType_Pointer && !isArray(type) && type.kind != CXType_Invalid)
        type = beneath(type);
    return beneath(type);
}

// A struct with no tag is spelled, where it is defined, with a tag that does not exist.
std::string pointeeSpelling(CXType pointer)
{
    const CXType pointee = spelledPointee(pointer);
    const CXTypeKind named = clang_Type_getNamedType(pointee).kind;
    const bool byTag = named == CXType_Record || named == CXType_Enum;
    return spellingOf(byTag ? clang_getCanonicalType(pointee) : pointee);
}

// `typedef void *profile_t` names a kind of object; `typedef void *voidp` only shortens a spelling.
std::optional<std::string> objectBehindVoid(CXType type)
{
    for (; type.kind != CXType_Invalid; type = beneath(type)) {
        if (type.kind != CXType_Typedef)
            continue;
        const std::string name = qualifiedNameOf(clang_getTypeDeclaration(type));
        const bool isGeneric = std::ranges::any_of(wordsOfName(name), [](const std::string& word) {
            return word.find("void") != std::string::npos || word.ends_with("pointer") ||
                   word == "ptr";
        });
        return isGeneric ? std::nullopt : std::optional(name);
    }
    return std::nullopt;
}

BaseType baseTypeOf(CXType canonical)
{
    switch (canonical.kind) {
    case CXType_Void:
        return BaseType::Void;
    case CXType_Bool:
        return BaseType::Bool;
    case CXType_Char_S:
    case CXType_Char_U:
    case CXType_SChar:
    case CXType_UChar:
        return BaseType::Byte;
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble:
        return BaseType::Floating;
    case CXType_Enum:
        return BaseType::Enum;
    case CXType_Record:
        return BaseType::Record;
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        return BaseType::Function;
    default:
        return canonical.kind >= CXType_Char16 && canonical.kind <= CXType_Int128
                   ? BaseType::Integer
                   : BaseType::Unknown;
    }
}

TypeKind kindOf(const Type& type)
{
    if (type.base == BaseType::Function)
        return TypeKind::Callback;
    if (type.isBytePointer() && !type.isReference)
        return TypeKind::Buffer;
    if (type.isPointer())
        return type.base == BaseType::Record ? TypeKind::Handle : TypeKind::Pointer;
    return type.isVoid() ? TypeKind::Void : TypeKind::Scalar;
}

// Without `restrict` and a `const` on the parameter itself, which mean nothing to a caller.
std::string callersSpelling(CXType type)
{
    std::string name = spellingOf(type);
    for (const std::string_view qualifier : {"__restrict", "restrict", "const"}) {
        if (name.find('*') != std::string::npos && name.ends_with(qualifier))
            name.resize(name.find_last_not_of(' ', name.size() - qualifier.size() - 1) + 1);
    }
    const CXType canonical = clang_getCanonicalType(type);
    if (canonical.kind != CXType_Pointer && !isReference(canonical) && name.starts_with("const "))
        name.erase(0, std::string_view("const ").size());
    return name;
}

// A C++ type is written for the scope that it stands in. Only a global typedef reads the same
// anywhere.
CXType validAnywhere(CXType type)
{
    CXType named = type;
    while (named.kind == CXType_Pointer || named.kind == CXType_Elaborated || isReference(named))
        named = beneath(named);
    const bool isGlobal =
        named.kind == CXType_Typedef && !isReference(clang_getCanonicalType(named)) &&
        qualifiedNameOf(clang_getTypeDeclaration(named)).find("::") == std::string::npos &&
        spellingOf(type).find("::") == std::string::npos;
    return isGlobal ? type : clang_getCanonicalType(type);
}

// Whether all zeroes is an object of it, and each field is the caller's to set.
bool isPlainStruct(CXType type, CXCursor definition)
{
    const auto needsConstructor = [](CXCursor member) {
        return member.kind == CXCursor_Constructor || member.kind == CXCursor_CXXBaseSpecifier ||
               (member.kind == CXCursor_FieldDecl && !isPublicMember(member));
    };
    return clang_isPODType(type) != 0 && clang_Type_getNumTemplateArguments(type) < 0 &&
           std::ranges::none_of(childrenOf(definition), needsConstructor);
}

std::vector<std::string> parameterNamesIn(CXCursor declaration)
{
    std::vector<std::string> names;
    for (const CXCursor child : childrenOf(declaration)) {
        if (child.kind == CXCursor_ParmDecl)
            names.push_back(nameOf(child));
    }
    return names;
}

} // namespace

TypeReader::TypeReader(Api& api, std::function<bool(CXCursor)> isPublic, bool isCxx)
    : m_api(api), m_isPublic(std::move(isPublic)), m_isCxx(isCxx)
{
}

Type TypeReader::read(CXType type)
{
    const CXType spelled = m_isCxx ? validAnywhere(type) : type;
    CXType base = clang_getCanonicalType(type);
    if (isReference(base) && !isReferenceToObject(base))
        return read(clang_getUnqualifiedType(clang_getPointeeType(base)));

    Type read{.name = callersSpelling(spelled), .isReference = isReference(base)};
    if (read.isReference) {
        base = clang_getPointeeType(base);
        ++read.indirection;
    }
    for (; base.kind == CXType_Pointer; base = clang_getPointeeType(base))
        ++read.indirection;
    read.base = baseTypeOf(base);
    read.isConst = read.isPointer() && clang_isConstQualifiedType(base) != 0;
    read.resolved = spellingOf(clang_getUnqualifiedType(base));
    if (read.base == BaseType::Void && read.isPointer()) {
        if (const auto object = objectBehindVoid(type)) {
            read.base = BaseType::Record;
            read.resolved = *object;
        }
    }
    if (read.isPointer() && read.base != BaseType::Function && !read.isReference &&
        !read.name.ends_with('*'))
        read.pointee = pointeeSpelling(spelled);
    if (m_isCxx && base.kind == CXType_Record)
        read.bases = basesOf(base);
    read.kind = kindOf(read);
    collect(base);
    return read;
}

Type TypeReader::readParameter(CXType type)
{
    const CXType canonical = clang_getCanonicalType(type);
    const bool isFunction = baseTypeOf(canonical) == BaseType::Function;
    if (!isArray(canonical) && !isFunction)
        return read(type);

    Type pointer = read(isFunction ? type : spelledPointee(type));
    if (pointer.indirection++ == 0)
        pointer.isConst = clang_isConstQualifiedType(canonical) != 0;
    // An array stays spelled as one, since its size is part of the contract.
    pointer.pointee = pointer.name;
    pointer.name = spellingOf(m_isCxx ? validAnywhere(type) : type);
    pointer.kind = kindOf(pointer);
    return pointer;
}

Type TypeReader::readDeclared(CXCursor declaration)
{
    const CXType declared = clang_getCursorType(declaration);
    Type type = declaration.kind == CXCursor_ParmDecl ? readParameter(declared) : read(declared);
    if (type.base == BaseType::Function)
        addCallback(declaration, type.resolved);
    if (declaration.kind != CXCursor_FieldDecl)
        return type;
    if (clang_Cursor_isBitField(declaration) != 0) {
        type.name += " : " + std::to_string(clang_getFieldDeclBitWidth(declaration));
        type.base = BaseType::Unknown;
    } else if (const CXType canonical = clang_getCanonicalType(declared); isArray(canonical)) {
        type.name = spellingOf(isArray(declared) && !m_isCxx ? declared : canonical);
        collect(clang_getArrayElementType(canonical));
    }
    return type;
}

void TypeReader::addCallback(CXCursor declaration, const std::string& symbol)
{
    if (!m_collected.insert(symbol).second)
        return;
    std::vector<std::string> names = parameterNamesIn(declaration);
    CXType signature = clang_getCanonicalType(clang_getCursorType(declaration));
    while (signature.kind != CXType_Invalid && baseTypeOf(signature) != BaseType::Function)
        signature = beneath(signature);
    for (CXType type = clang_getCursorType(declaration); type.kind != CXType_Invalid;
         type = beneath(type)) {
        if (type.kind == CXType_Typedef && names.empty())
            names = parameterNamesIn(clang_getTypeDeclaration(type));
        if (baseTypeOf(clang_getCanonicalType(type)) == BaseType::Function)
            signature = type;
    }

    const auto count = static_cast<unsigned>(std::max(0, clang_getNumArgTypes(signature)));
    names.resize(names.size() == count ? count : 0);
    Function callback{.symbol = symbol,
                      .returns = read(clang_getResultType(signature)),
                      .variadic = clang_isFunctionTypeVariadic(signature) != 0 && count > 0};
    for (unsigned index = 0; index < count; ++index) {
        const bool isNamed = !names.empty() && !names[index].empty();
        callback.parameters.push_back({isNamed ? names[index] : unnamedParameter(index),
                                       readParameter(clang_getArgType(signature, index))});
    }
    m_api.callbacks.push_back(std::move(callback));
}

// The members of a struct or union that has no name of any kind are written as the outer one's.
void TypeReader::addFields(CXCursor definition, Record& record)
{
    for (const CXCursor field : childrenOf(definition)) {
        if (clang_Cursor_isAnonymousRecordDecl(field) != 0)
            addFields(field, record);
        if (field.kind != CXCursor_FieldDecl || nameOf(field).empty())
            continue;
        record.fields.push_back({nameOf(field), readDeclared(field)});
        if (std::string documentation = documentationOf(field); !documentation.empty())
            record.documentation[nameOf(field)] = std::move(documentation);
    }
}

void TypeReader::collect(CXType base)
{
    const CXCursor definition = clang_getCursorDefinition(clang_getTypeDeclaration(base));
    const std::string name = spellingOf(clang_getUnqualifiedType(base));
    if (clang_Cursor_isNull(definition) || !m_collected.insert(name).second)
        return;
    if (base.kind == CXType_Enum) {
        m_api.enumerations.push_back({name, enumeratorsOf(definition)});
    } else if (base.kind == CXType_Record && m_isPublic(definition) &&
               (!m_isCxx || isPlainStruct(base, definition))) {
        Record record{name};
        addFields(definition, record);
        m_api.records.push_back(std::move(record));
    }
}

std::vector<NamedConstant> enumeratorsOf(CXCursor enumeration)
{
    std::vector<NamedConstant> constants;
    for (const CXCursor constant : childrenOf(enumeration)) {
        if (constant.kind == CXCursor_EnumConstantDecl)
            constants.push_back(
                {qualifiedNameOf(constant), clang_getEnumConstantDeclValue(constant)});
    }
    return constants;
}

} // namespace assay::libclang
