package assay.plant;

import static java.util.Map.entry;

import java.util.Map;
import org.objectweb.asm.tree.MethodInsnNode;

/** The JDK's dangerous operations. The kinds are those of engine/control/site_reader.h. */
final class Sinks {
    private Sinks() {}

    /** A key with no method stands for every method of its class. */
    private static final Map<String, String> KINDS = Map.ofEntries(
            entry("java/io/ObjectInputStream.readObject", "deserialisation"),
            entry("java/io/ObjectInputStream.readUnshared", "deserialisation"),
            entry("java/io/ObjectInput.readObject", "deserialisation"),
            entry("java/beans/XMLDecoder.readObject", "deserialisation"),
            entry("java/lang/Runtime.exec", "command"),
            entry("java/lang/ProcessBuilder.start", "command"),
            entry("javax/script/ScriptEngine.eval", "script"),
            entry("javax/script/Compilable.compile", "script"),
            entry("java/lang/Class.forName", "reflection"),
            entry("java/lang/Class.newInstance", "reflection"),
            entry("java/lang/ClassLoader.loadClass", "reflection"),
            entry("java/lang/System.load", "reflection"),
            entry("java/lang/System.loadLibrary", "reflection"),
            entry("java/lang/reflect/Constructor.newInstance", "reflection"),
            entry("java/lang/reflect/Method.invoke", "reflection"),
            entry("java/sql/Connection.prepareCall", "query"),
            entry("java/sql/Connection.prepareStatement", "query"),
            entry("java/sql/Statement.execute", "query"),
            entry("java/sql/Statement.executeQuery", "query"),
            entry("java/sql/Statement.executeUpdate", "query"),
            entry("javax/naming/Context.lookup", "query"),
            entry("javax/naming/InitialContext.lookup", "query"),
            entry("javax/naming/directory/DirContext.search", "query"),
            entry("javax/xml/xpath/XPath.compile", "query"),
            entry("javax/xml/xpath/XPath.evaluate", "query"),
            entry("javax/xml/parsers/DocumentBuilder.parse", "xml"),
            entry("javax/xml/parsers/SAXParser.parse", "xml"),
            entry("javax/xml/stream/XMLInputFactory.createXMLEventReader", "xml"),
            entry("javax/xml/stream/XMLInputFactory.createXMLStreamReader", "xml"),
            entry("javax/xml/transform/Transformer.transform", "xml"),
            entry("org/xml/sax/XMLReader.parse", "xml"),
            entry("java/net/InetAddress.getByName", "network"),
            entry("java/net/Socket.<init>", "network"), entry("java/net/Socket.connect", "network"),
            entry("java/net/URL.openConnection", "network"),
            entry("java/net/URL.openStream", "network"),
            entry("java/net/http/HttpClient.send", "network"),
            entry("java/net/http/HttpClient.sendAsync", "network"),
            entry("java/io/File.<init>", "file"), entry("java/io/FileInputStream.<init>", "file"),
            entry("java/io/FileOutputStream.<init>", "file"),
            entry("java/io/FileReader.<init>", "file"), entry("java/io/FileWriter.<init>", "file"),
            entry("java/io/RandomAccessFile.<init>", "file"),
            entry("java/nio/channels/FileChannel.open", "file"),
            entry("java/nio/file/Files", "file"), entry("java/nio/file/Path.of", "file"),
            entry("java/nio/file/Path.resolve", "file"), entry("java/nio/file/Paths.get", "file"),
            entry("java/lang/String.matches", "regex"),
            entry("java/lang/String.replaceAll", "regex"),
            entry("java/lang/String.replaceFirst", "regex"),
            entry("java/util/regex/Pattern.compile", "regex"),
            entry("java/util/regex/Pattern.matches", "regex"),
            entry("java/util/zip/GZIPInputStream.<init>", "inflation"),
            entry("java/util/zip/Inflater.inflate", "inflation"),
            entry("java/util/zip/InflaterInputStream.<init>", "inflation"),
            entry("java/util/zip/ZipInputStream.<init>", "inflation"),
            entry("java/lang/String.format", "format"),
            entry("java/nio/ByteBuffer.allocate", "allocation"),
            entry("java/nio/ByteBuffer.allocateDirect", "allocation"),
            entry("java/lang/System.arraycopy", "copy"), entry("java/util/Arrays.copyOf", "copy"),
            entry("java/util/Arrays.copyOfRange", "copy"),
            entry("java/lang/CharSequence.charAt", "indexing"),
            entry("java/lang/String.charAt", "indexing"),
            entry("java/lang/String.substring", "indexing"),
            entry("java/lang/StringBuilder.charAt", "indexing"),
            entry("java/util/ArrayList.get", "indexing"), entry("java/util/List.get", "indexing"));

    /** Empty if the call is not dangerous. */
    static String kindOf(MethodInsnNode call) {
        return KINDS.getOrDefault(call.owner + "." + call.name, KINDS.getOrDefault(call.owner, ""));
    }
}
