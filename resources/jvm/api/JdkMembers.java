package assay.api;

import java.util.List;

/**
 * The members of the JDK with which a caller makes the library's arguments and uses its results.
 */
final class JdkMembers {
    /** `linkName` is offered once the API mentions the class `needed`. */
    record Offer(String needed, String linkName) {
        String owner() {
            return linkName.substring(0, linkName.indexOf('.'));
        }

        String member() {
            return linkName.substring(linkName.indexOf('.') + 1);
        }
    }

    // An offer may mention a class that a later one needs.
    static final List<Offer> OFFERS = List.of(
            own("java/io/BufferedReader.<init>(Ljava/io/Reader;)V"),
            own("java/io/BufferedInputStream.<init>(Ljava/io/InputStream;)V"),
            own("java/io/PushbackInputStream.<init>(Ljava/io/InputStream;)V"),
            own("java/io/PushbackReader.<init>(Ljava/io/Reader;)V"),
            new Offer(
                    "java/io/DataInput", "java/io/DataInputStream.<init>(Ljava/io/InputStream;)V"),
            new Offer("java/io/DataOutput",
                    "java/io/DataOutputStream.<init>(Ljava/io/OutputStream;)V"),
            new Offer("java/nio/channels/SeekableByteChannel",
                    "java/nio/channels/FileChannel.open(Ljava/nio/file/Path;"
                            + "[Ljava/nio/file/OpenOption;)Ljava/nio/channels/FileChannel;"),
            new Offer("java/nio/charset/Charset", "java/nio/charset/StandardCharsets.UTF_8"),
            new Offer("java/nio/charset/Charset", "java/nio/charset/StandardCharsets.ISO_8859_1"),
            new Offer("java/nio/charset/Charset", "java/nio/charset/StandardCharsets.UTF_16"),
            own("java/nio/ByteOrder.BIG_ENDIAN"), own("java/nio/ByteOrder.LITTLE_ENDIAN"),
            own("java/util/Locale.ROOT"), own("java/lang/StringBuilder.<init>()V"),
            own("java/util/Properties.<init>()V"),
            own("org/xml/sax/InputSource.<init>(Ljava/io/InputStream;)V"),
            new Offer("java/util/Map", "java/util/HashMap.<init>()V"),
            new Offer("java/util/Set", "java/util/HashSet.<init>()V"),
            new Offer("java/util/Collection", "java/util/ArrayList.<init>()V"),
            own("java/io/InputStream.read([B)I"), own("java/io/Reader.read([C)I"),
            own("java/io/OutputStream.write([B)V"),
            own("java/io/Writer.write(Ljava/lang/String;)V"),
            own("java/lang/Iterable.iterator()Ljava/util/Iterator;"),
            own("java/util/Iterator.hasNext()Z"),
            own("java/util/Iterator.next()Ljava/lang/Object;"),
            own("java/util/Enumeration.hasMoreElements()Z"),
            own("java/util/Enumeration.nextElement()Ljava/lang/Object;"),
            own("java/lang/Object.toString()Ljava/lang/String;"));

    private JdkMembers() {}

    private static Offer own(String linkName) {
        return new Offer(linkName.substring(0, linkName.indexOf('.')), linkName);
    }
}
