// Bouncy Castle's side of the tests. Reflection lets one file serve the releases that have each scheme.
//
//   Client PACKAGE PREFIX make SET...    writes SET.key, SET.pub and SET.sig for the file `letter`
//   Client PACKAGE PREFIX check SET...   verifies SET.sig with SET.pub, and signs SET.again with SET.key

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.AsymmetricCipherKeyPairGenerator;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.KeyGenerationParameters;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.pqc.crypto.MessageSigner;
import org.bouncycastle.pqc.crypto.util.PrivateKeyFactory;
import org.bouncycastle.pqc.crypto.util.PrivateKeyInfoFactory;
import org.bouncycastle.pqc.crypto.util.PublicKeyFactory;
import org.bouncycastle.pqc.crypto.util.SubjectPublicKeyInfoFactory;

public class Client {
    static String classes;
    /** GeMSS has no such containers, and its signer returns the message after the signature. */
    static boolean isGemss;
    static byte[] message;

    public static void main(String[] args) throws Exception {
        classes = args[0] + "." + args[1];
        isGemss = args[1].equals("GeMSS");
        message = Files.readAllBytes(Path.of("letter"));
        for (String set : Arrays.copyOfRange(args, 3, args.length)) {
            Object parameters = Class.forName(classes + "Parameters").getField(set).get(null);
            if (args[2].equals("make")) {
                make(set, parameters);
            } else {
                check(set, parameters);
            }
        }
    }

    static void make(String set, Object parameters) throws Exception {
        var generator = (AsymmetricCipherKeyPairGenerator) create("KeyPairGenerator");
        generator.init((KeyGenerationParameters) create("KeyGenerationParameters", new SecureRandom(), parameters));
        AsymmetricCipherKeyPair pair = generator.generateKeyPair();
        Files.write(Path.of(set + ".key"), isGemss ? bare(pair.getPrivate())
            : PrivateKeyInfoFactory.createPrivateKeyInfo(pair.getPrivate()).getEncoded());
        Files.write(Path.of(set + ".pub"), isGemss ? bare(pair.getPublic())
            : SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(pair.getPublic()).getEncoded());
        Files.write(Path.of(set + ".sig"), sign(pair.getPrivate()));
    }

    static void check(String set, Object parameters) throws Exception {
        var verifier = (MessageSigner) create("Signer");
        verifier.init(false, decode(set + ".pub", "PublicKey", parameters));
        byte[] signature = Files.readAllBytes(Path.of(set + ".sig"));
        if (!verifier.verifySignature(message, signature) || verifier.verifySignature(new byte[1], signature)) {
            throw new AssertionError("wrong verdict for " + set);
        }
        Files.write(Path.of(set + ".again"), sign(decode(set + ".key", "PrivateKey", parameters)));
    }

    static byte[] sign(CipherParameters key) throws Exception {
        var signer = (MessageSigner) create("Signer");
        signer.init(true, new ParametersWithRandom(key, new SecureRandom()));
        byte[] signed = signer.generateSignature(message);
        return isGemss ? Arrays.copyOf(signed, signed.length - message.length) : signed;
    }

    static byte[] bare(Object key) throws Exception {
        return (byte[]) key.getClass().getMethod("getEncoded").invoke(key);
    }

    static CipherParameters decode(String file, String kind, Object parameters) throws Exception {
        byte[] bytes = Files.readAllBytes(Path.of(file));
        if (isGemss) {
            return (CipherParameters) create(kind + "Parameters", parameters, bytes);
        }
        return kind.equals("PublicKey") ? PublicKeyFactory.createKey(bytes) : PrivateKeyFactory.createKey(bytes);
    }

    static Object create(String suffix, Object... arguments) throws Exception {
        Class<?>[] types = Arrays.stream(arguments).map(Object::getClass).toArray(Class[]::new);
        return Class.forName(classes + suffix).getConstructor(types).newInstance(arguments);
    }
}
