#include "engine/propose/jvm/jdk_calls.h"

#include "model/api/java_types.h"

#include <algorithm>

namespace assay {
namespace {

Function jdkMember(CallForm form, const std::string& linkName, const std::string& returns,
                   std::vector<Parameter> parameters = {})
{
    const JavaMember member = javaMemberOf(linkName).value_or(JavaMember());
    const std::string owner = javaSourceName(member.owner);
    const std::string name =
        form == CallForm::Constructor ? owner.substr(owner.rfind('.') + 1) : member.name;
    Function function{.symbol = owner + "." + name,
                      .header = owner,
                      .returns = javaType(returns),
                      .form = form,
                      .overload = "(" + (parameters.empty() ? "" : parameters[0].type.name) + ")",
                      .linkName = linkName};
    if (isJavaReference(function.returns))
        function.role = Role::Create;
    if (form == CallForm::Method)
        parameters.insert(parameters.begin(), {std::string(javaSelf), javaType(owner)});
    function.parameters = std::move(parameters);
    return function;
}

Function jdkMethod(const std::string& linkName, const std::string& returns,
                   std::vector<Parameter> parameters = {})
{
    return jdkMember(CallForm::Method, linkName, returns, std::move(parameters));
}

Function throwingIo(Function function)
{
    const claim::Throws thrown{"java.io.IOException",
                               {"java.lang.Exception", "java.lang.Throwable"}};
    function.declaredExceptions = {thrown.exception};
    function.contract.learn({thrown, FactSource::Declared});
    return function;
}

Function fillingBuffer(Function function)
{
    function.contract.learn({claim::Has{"buffer", Property::Output}, FactSource::Declared});
    return throwingIo(std::move(function));
}

Function streamOverBytes()
{
    Function function = jdkMember(CallForm::Constructor, "java/io/ByteArrayInputStream.<init>([B)V",
                                  "java.io.ByteArrayInputStream", {{"bytes", javaType("byte[]")}});
    function.returns.bases = {"java.io.InputStream"}; // to close it has no effect
    return function;
}

} // namespace

const Function& jdkFunction(JdkCall call)
{
    const std::string object(javaObject);
    static const std::vector<Function> inOrder{
        fillingBuffer(
            jdkMethod("java/io/InputStream.read([B)I", "int", {{"buffer", javaType("byte[]")}})),
        fillingBuffer(
            jdkMethod("java/io/Reader.read([C)I", "int", {{"buffer", javaType("char[]")}})),
        throwingIo(
            jdkMethod("java/io/OutputStream.write([B)V", "void", {{"bytes", javaType("byte[]")}})),
        throwingIo(jdkMethod("java/io/Writer.write(Ljava/lang/String;)V", "void",
                             {{"text", javaType("java.lang.String")}})),
        jdkMethod("java/lang/Iterable.iterator()Ljava/util/Iterator;", "java.util.Iterator"),
        jdkMethod("java/util/Iterator.hasNext()Z", "boolean"),
        jdkMethod("java/util/Iterator.next()Ljava/lang/Object;", object),
        jdkMethod("java/util/Enumeration.hasMoreElements()Z", "boolean"),
        jdkMethod("java/util/Enumeration.nextElement()Ljava/lang/Object;", object),
        jdkMethod("java/io/ByteArrayOutputStream.toByteArray()[B", "byte[]"),
        jdkMethod("java/io/StringWriter.toString()Ljava/lang/String;", "java.lang.String"),
        streamOverBytes(),
        throwingIo(jdkMember(CallForm::Free,
                             "java/nio/file/Files.readAllBytes(Ljava/nio/file/Path;)[B", "byte[]",
                             {{"path", javaType("java.nio.file.Path")}})),
        jdkMethod("java/io/File.toPath()Ljava/nio/file/Path;", "java.nio.file.Path"),
    };
    return inOrder.at(static_cast<std::size_t>(call));
}

bool offers(const Type& type, JdkCall call)
{
    return isJavaAssignable(type, jdkFunction(call).parameters.front().type);
}

} // namespace assay
